package project

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"configui/internal/envfile"
)

func filesWithTemplate(t *testing.T, contents map[string]string) *Files {
	t.Helper()
	dir := t.TempDir()
	contents[".env.example"] = "A=\n"
	for name, text := range contents {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	p, err := Find(Options{Dir: dir, Example: ".env.example", Env: ".env"})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestDetectLoaders(t *testing.T) {
	type files = map[string]string
	const (
		assumed  = ""
		next     = `{"dependencies": {"next": "15", "dotenv": "16"}}`
		dotenv   = `{"dependencies": {"dotenv": "16"}}`
		vite     = `{"devDependencies": {"vite": "6"}}`
		delivers = "services: {app: {image: a, env_file: .env}}"
	)
	for _, c := range []struct {
		want  string
		files files
	}{
		{assumed, files{}},
		{assumed, files{"go.mod": "module a\nrequire github.com/joho/godotenv v1.5.1 // indirect\n", "Gemfile": "# gem 'dotenv'\n", "manage.py": ""}},
		{assumed, files{"package.json": `{"name": "vite", "dependencies": {"express": "next"}}`, "composer.json": "not JSON"}},
		{assumed, files{"pyproject.toml": "[project]\nname = \"starlette\"\nkeywords = [\"dotenv\"]\ndependencies = [\n  # \"python-dotenv\",\n]\n"}},
		{"godotenv", files{"go.mod": "module a\nrequire (\n\tgithub.com/joho/godotenv v1.5.1\n)\n"}},
		{"ruby", files{"Gemfile": "group :development do\n  gem 'dotenv', '~> 3'\nend\n"}},
		{"django-environ", files{"requirements/base.txt": "-r other.txt\nDjango_Environ==0.13 # settings\n"}},
		{"decouple", files{"pyproject.toml": "[project]\ndependencies = [\n  \"a[b]>=1\",\n  \"python-decouple>=3.8\",\n]\n"}},
		{"decouple", files{"Pipfile": "[packages]\n\"python-decouple\" = \"*\"\n"}},
		{"python", files{"pyproject.toml": "[tool.poetry.dependencies]\nuvicorn = {extras = [\"x\"]}\npython-dotenv = \"^1\"\n"}},
		{"python", files{"setup.py": "setup(\n  install_requires=['environs'],\n)\n"}},
		{"python", files{"requirements.txt": "starlette\nuvicorn[standard]\n"}},
		{"starlette", files{"requirements.txt": "starlette\nuvicorn\n"}},
		{"compose", files{"requirements.txt": "starlette\n", "compose.yaml": delivers}},

		{"node", files{"package.json": dotenv}},
		{"node-expand", files{"package.json": next}},
		{"node node-expand", files{"package.json": `{"dependencies": {"dotenv": "16"}, "devDependencies": {"vite": "6"}}`}},
		{"node-expand", files{"package.json": `{"dependencies": {"dotenv-expand": "^12.0.3"}}`}},
		{"node-expand-1000", files{"package.json": `{"dependencies": {"dotenv-expand": "latest"}}`}},
		{"dotenvx", files{"package.json": `{"dependencies": {"@dotenvx/dotenvx": "2"}}`}},
		{"bun", files{"package.json": "{}", "bun.lock": ""}},
		{"python", files{"requirements.txt": "python-dotenv", "bun.lock": ""}},
		{"node-expand php", files{"composer.json": `{"require": {"laravel/framework": "12"}}`, "package.json": vite}},
		{"symfony", files{"composer.json": `{"require": {"symfony/dotenv": "7"}, "scripts": {"a": ["b"]}}`}},

		{"node-expand", files{"package.json": `{"workspaces": ["apps/*"]}`, "apps/web/package.json": next}},
		{"node node-expand", files{"pnpm-workspace.yaml": "packages: ['apps/**', worker]", "apps/web/package.json": next, "worker/package.json": dotenv}},
		{"compose", files{"package.json": `{"workspaces": {"packages": ["worker"]}}`, "worker/package.json": dotenv, "compose.yaml": delivers}},
		{assumed, files{"package.json": `{"workspaces": ["web", "../*"]}`, "web/package.json": next, "web/.env.example": ""}},
		{"python", files{"pyproject.toml": "[tool.uv.workspace]\nmembers = [\"api\"]\n", "api/requirements.txt": "pydantic-settings", "bun.lock": "",
			"package.json": `{"workspaces": ["web"]}`, "web/package.json": vite}},

		{"systemd", files{"contrib/systemd/app.service.example": "[Service]\nEnvironmentFile=-/opt/app/.env\n"}},
		{assumed, files{"app.service": "EnvironmentFile=/etc/default/app\n# EnvironmentFile=/opt/app/.env\n"}},
		{"docker", files{"README.md": "Run `docker run --name node \\\r\n  --env-file=./.env app`."}},
		{"docker", files{"Makefile": "run:\n\t@podman run --env-file $(PWD)/.env app\n", "compose.yaml": "services: {db: {image: a}}"}},
		{"docker", files{"scripts/start.sh": "sudo docker run --env-file \"$HOME/app/.env\" app"}},
		{assumed, files{"README.md": "docker run --env-file other/.env app\ndocker run app && tool --env-file .env\n--env-file"}},
		{"compose", files{"README.md": "docker compose --env-file .env run app"}},
		{"compose", files{"README.md": "docker run --env-file .env app", "compose.yaml": delivers}},
		{"node", files{"package.json": `{"scripts": {"start": "node --env-file-if-exists=.env ."}}`}},
		{"docker", files{"compose.yaml": "services: {app: {image: a, env_file: [{path: .env, format: raw}]}}"}},
		{"compose docker", files{"compose.yaml": "services: {app: {image: '${A}', env_file: [{path: .env, format: raw}]}}"}},
		{"compose", files{"docker-compose.yml": "services: ["}},
	} {
		p := filesWithTemplate(t, c.files)
		sources, err := p.Read()
		if err != nil {
			t.Fatal(err)
		}
		loaders, basis, isAssumed := p.DetectLoaders(&sources)
		if isAssumed != (c.want == assumed) || !isAssumed && strings.Join(loaders.Names(), " ") != c.want {
			t.Errorf("%q: got %v, want %q. %s", c.files, loaders.Names(), c.want, basis)
		}
	}
}

func TestSymfonyIsSetUpFromTheProject(t *testing.T) {
	symfony, _ := envfile.Named("symfony")
	for version, late := range map[string]bool{"v6.4.34": false, "v6.4.35": true, "v7.3.9": false, "v7.4.7": true, "v8.0.6": false, "v8.1.0": true, "": false} {
		p := filesWithTemplate(t, map[string]string{
			"composer.lock": `{"packages": [{"name": "symfony/dotenv", "version": "` + version + `"}]}`,
			"config/packages/doctrine.yaml": "url: '%env(resolve:DATABASE_URL)%'\n# url: '%env(resolve:OLD)%'\n" +
				"a: '%env(json:resolve:LIST)% %env(resolve:file:KEY_PATH)% %env(PLAIN)%'\n",
		})
		if app := p.SetUpLoaders(symfony).Symfony(); app.LateReferences != late || !slices.Equal(app.Resolved, []string{"DATABASE_URL", "LIST"}) {
			t.Errorf("%q: got %+v", version, app)
		}
	}
}

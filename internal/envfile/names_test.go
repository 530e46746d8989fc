package envfile

import "testing"

func TestNames(t *testing.T) {
	for template, target := range map[string]string{
		".env.example": ".env", "env.example": ".env", "example.env": ".env", ".example.env": ".env", "env-example": ".env", ".env_sample": ".env",
		".env.example.zh-CN": ".env", ".env.example.production": ".env.production", ".env.production.sample": ".env.production",
		"env.prod.dist": ".env.prod", "container.env.example": "container.env", "prod.example.env": "prod.env",
		"ENVEXAMPLE": ".env", "dotenv.sample": ".env", "env-example-mysql": ".env", "env.example.txt": ".env",
		".env.single-bucket-example": ".env.single-bucket", "envoy.env.template": "envoy.env", ".env.local.example": ".env.local",
	} {
		if !IsTemplateName(template) || IsTargetName(template) || TargetName(template) != target {
			t.Errorf("%s gives %s, want %s", template, TargetName(template), target)
		}
	}
	for _, name := range []string{".env", ".env.local", "variables.env"} {
		if !IsTargetName(name) {
			t.Errorf("%s is an env file", name)
		}
	}
	for _, name := range []string{"", ".envrc", "env.go", "env.schema.ts", ".env.example.js", ".env.local.php", "../.env", "nginx.conf.example", "_configmap-env.tpl"} {
		if IsFileName(name) || IsTemplateName(name) {
			t.Errorf("%s is no env file", name)
		}
	}
}

package e2e

import (
	"testing"

	"configui/internal/envfile/realloader"
)

func TestSiteMakesAFileThatALoaderReadsExactly(t *testing.T) {
	p := newProject(t, shopTemplate)
	b := visitSite(t, p.site("--loader", "python"))
	b.filter("all")
	typed := map[string]string{"SHOP_NAME": `O'Brien "$HOME" #1 小明`, "API_KEY": "two\nlines"}
	for key, value := range typed {
		b.typeInto(control(key), value)
	}
	b.untilNextPage(func() { b.click("[lang=zh-CN]") })
	b.click("#review")
	read := realloader.Read(t, "python", b.download())
	for key, value := range typed {
		wantEqual(t, key, read[key], value)
	}
}

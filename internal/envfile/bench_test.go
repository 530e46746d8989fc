package envfile

import (
	"fmt"
	"strings"
	"testing"
)

// sampleTemplate is mostly prose, as real templates are: about 200 bytes for each key.
func sampleTemplate(keys int) []byte {
	var text strings.Builder
	forms := []string{"KEY_%d=value\n", "# KEY_%d=8080\n", "KEY_%d=\"two words\"\n", "KEY_%d=5   # a note\n", "# KEY_%d=\n"}
	for i := range keys {
		text.WriteString(strings.Repeat("# A line of help that says what the setting below is for, and what it may be set to.\n", 2))
		fmt.Fprintf(&text, forms[i%len(forms)]+"\n", i)
	}
	return []byte(text.String())
}

func BenchmarkCheck(b *testing.B) {
	for _, keys := range []int{200, MaxKeys} {
		b.Run(fmt.Sprint(keys), func(b *testing.B) {
			raw := sampleTemplate(keys)
			for b.Loop() {
				f, err := Decode(raw)
				if err != nil {
					b.Fatal(err)
				}
				Common().Read(f)
				Common().CheckLines(f)
			}
		})
	}
}

func BenchmarkApply(b *testing.B) {
	for _, keys := range []int{200, MaxKeys} {
		b.Run(fmt.Sprint(keys), func(b *testing.B) {
			template := Parse(string(sampleTemplate(keys)))
			changes := make([]Change, keys)
			for i := range changes {
				changes[i] = Change{Key: fmt.Sprint("KEY_", i), Value: "s3cr$t"}
			}
			for b.Loop() {
				if _, refusals := Common().Apply(template, template, changes); refusals != nil {
					b.Fatal(refusals[0])
				}
			}
		})
	}
}

// BenchmarkHostile repeats the text that is hardest for each scanner. Every case must stay linear.
func BenchmarkHostile(b *testing.B) {
	for _, c := range [][2]string{
		{"", "A=\"x\n"}, {"", "A='\\'x\n"}, {"", "A=f(\n"}, {"", "# A=\"\r"}, {"", "A=x y\n"}, {"", "A=${B}\n"}, {"", "x\n"},
		{"A=", "${"}, {"A=", "${A:-"}, {"A=", "$A"}, {"A=", "$("}, {"A=x", "#"}, {"A=", "\\"}, {"A=", "''"}, {"A=\"", "\\\" "}, {"A=x", " "}, {"A=x", "\u200B"},
	} {
		b.Run(fmt.Sprintf("%+q", c[0]+c[1]), func(b *testing.B) {
			text := c[0] + strings.Repeat(c[1], (MaxValueSize-4)/len(c[1]))
			for b.Loop() {
				f := Parse(text)
				All().Read(f)
				All().Start(f)
			}
		})
	}
}

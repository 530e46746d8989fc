package export

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"configui/internal/ascii"
	"configui/internal/edit"
	"configui/internal/fields"
	"configui/internal/message"
)

// The limits of the Kubernetes API.
const (
	longestName = 63
	longestKey  = 253
	largestData = 1 << 20
)

// manifest is a ConfigMap or a Secret.
type manifest struct {
	kind string
	data []*yaml.Node // keys and values in turn
	size int
}

// writeKubernetes gives both manifests even if one is empty, so that a pod can always refer to both.
func writeKubernetes(s *edit.Snapshot) ([]byte, error) {
	configMap, secret := &manifest{kind: "ConfigMap"}, &manifest{kind: "Secret"}
	plain := plainKeys(s)
	var refusals []error
	for _, key := range keysInFileOrder(s) {
		switch value := s.Values[key].Text; {
		case !isDataKey(key):
			refusals = append(refusals, message.New("Kubernetes does not take {0} as a key.", key))
		case !plain[key]:
			secret.add(key, base64.StdEncoding.EncodeToString([]byte(value)), len(value))
		default:
			refusals = append(refusals, requireUTF8(key, value))
			configMap.add(key, value, len(value))
		}
	}
	if max(configMap.size, secret.size) > largestData {
		refusals = append(refusals, message.New("The values are larger than the 1 MiB that Kubernetes takes in one object."))
	}
	if err := errors.Join(refusals...); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	name := objectName(s.Names.Project)
	err := errors.Join(encoder.Encode(configMap.node(name)), encoder.Encode(secret.node(name)), encoder.Close())
	return out.Bytes(), err
}

func (m *manifest) add(key, spelling string, size int) {
	m.data = append(m.data, quoted(key), quoted(spelling))
	m.size += size
}

func (m *manifest) node(name string) *yaml.Node {
	return mapping(
		word("apiVersion"), word("v1"),
		word("kind"), word(m.kind),
		word("metadata"), mapping(word("name"), quoted(name)),
		word("data"), mapping(m.data...),
	)
}

func mapping(content ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: content}
}

func word(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }

// quoted is a string in every version of YAML. Kubernetes reads 1.1, where a bare NO or 007 is not.
func quoted(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: text}
}

// plainKeys finds the values that are known to hold no secret. More people may read a ConfigMap than a Secret, and
// no test tells every credential from other text, so a value that is in doubt is not among them.
func plainKeys(s *edit.Snapshot) map[string]bool {
	plain := map[string]bool{}
	for _, key := range keysInFileOrder(s) {
		f, value := s.Schema.Field(key), s.Values[key]
		if s.IsSecret(key) || f.Secret {
			continue
		}
		bringsInDoubt := slices.ContainsFunc(value.References, func(name string) bool { return s.Values[name].Text != "" && !plain[name] })
		isTemplates := cmp.Or(value.Expression, value.Text) == f.Default && !bringsInDoubt
		plain[key] = value.Text == "" || isTemplates || isOfPlainType(f, value.Text)
	}
	return plain
}

func isOfPlainType(f *fields.Field, value string) bool {
	switch f.Type {
	case fields.Boolean, fields.Integer, fields.Number, fields.Port, fields.Duration, fields.TimeZone:
		if fields.PassesAll(fields.TypeChecks(f.Type), value) {
			return true
		}
	}
	return slices.Contains(f.Options, value)
}

func isDataKey(key string) bool {
	return len(key) <= longestKey && key != "." && !strings.HasPrefix(key, "..") && !strings.ContainsFunc(key, func(r rune) bool {
		return !isAlphanumeric(r) && !strings.ContainsRune("-._", r)
	})
}

// objectName makes a DNS label of a project's name.
func objectName(projectName string) string {
	const suffix = "-env"
	words := strings.FieldsFunc(strings.ToLower(projectName), func(r rune) bool { return !isAlphanumeric(r) })
	name := cmp.Or(strings.Join(words, "-"), "app")
	return strings.TrimSuffix(name[:min(len(name), longestName-len(suffix))], "-") + suffix
}

func isAlphanumeric(r rune) bool {
	return r < utf8.RuneSelf && ascii.IsAlphanumeric(byte(r))
}

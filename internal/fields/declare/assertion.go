package declare

import (
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/envspec"
	"configui/internal/message"
)

func (d *declarer) assertion(decorator envspec.Decorator) error {
	rule, explanation, err := d.explainedCondition(decorator)
	if err != nil {
		return err
	}
	assertion := fields.Assertion{Rule: rule, Keys: rule.Keys(), Advice: decorator.Name == "advise", Message: message.Verbatim(explanation)}
	if args, _ := decorator.Args(); explanation == "" {
		assertion.Message = ruleInWords(args[0])
	}
	d.schema.Rules = append(d.schema.Rules, assertion)
	return nil
}

func ruleInWords(v envspec.Value) message.Text {
	var names []string
	for _, arg := range v.Args {
		if arg.Kind == envspec.Call {
			return message.New("These settings must meet the rule {0}.", v)
		}
		names = append(names, arg.Text)
	}
	list := strings.Join(names, ", ")
	if v.Kind != envspec.Call {
		return message.New("{0} must be on.", v.Text)
	}
	switch v.Text {
	case "eq":
		return message.New("{0} must be the same as {1}.", names[0], names[1])
	case "ne":
		return message.New("{0} must differ from {1}.", names[0], names[1])
	case "lt":
		return message.New("{0} must be less than {1}.", names[0], names[1])
	case "lte":
		return message.New("{0} must be at most {1}.", names[0], names[1])
	case "gt":
		return message.New("{0} must be greater than {1}.", names[0], names[1])
	case "gte":
		return message.New("{0} must be at least {1}.", names[0], names[1])
	case "implies":
		return message.New("{0} needs {1} as well.", names[0], names[1])
	case "allOrNone":
		return message.New("Fill in all of these, or none: {0}.", list)
	case "atLeastOne":
		return message.New("Fill in at least one of these: {0}.", list)
	case "atMostOne":
		return message.New("Fill in at most one of these: {0}.", list)
	case "exactlyOne":
		return message.New("Fill in exactly one of these: {0}.", list)
	}
	return message.New("These settings must meet the rule {0}.", v)
}

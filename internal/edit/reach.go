package edit

import (
	"slices"
	"strings"

	"configui/internal/message"
)

// checkReach tells of each changed key that the app will not get, and stops for a typed one where that is certain.
func (pl *plan) checkReach() {
	s := pl.after
	if s.Compose == nil && len(s.Layers) == 0 {
		return
	}
	var unused []string
	dependsOnCompose := s.dependsOnCompose()
	for _, r := range pl.accepted {
		if r.written() == pl.before.written(r.Key) {
			continue
		}
		value, _ := s.Value(r.Key)
		for _, layer := range s.readLayers() {
			origin, set := s.layerOrigin(layer, r.Key)
			switch {
			case !set || !layer.Above || origin.text == value.Text:
			case layer.Mode != "":
				pl.unreached = append(pl.unreached, message.New("In {0} mode the app gets {1} from {2} instead.", layer.Mode, r.Key, origin.Place))
			default:
				pl.stopOrTell(r, !s.isHandedOver(r.Key), message.New(
					"{0} sets {1} too, and the app reads that file after {2}. Change it there, or remove that line.", origin.Place, r.Key, s.Names.Env))
			}
		}
		overrides := slices.DeleteFunc(s.composeOverrides(r.Key), func(o Origin) bool { return o.text == value.Text })
		switch {
		case len(overrides) > 0 && s.isOverriddenEverywhere(r.Key):
			pl.stopOrTell(r, !s.mayRunOnHost(), message.New(
				"{0} gives the containers their own value for {1}, in place of this one. Change it there.", overrides[0].Place, r.Key))
		case len(overrides) > 0 && r.source == typed:
			pl.unreached = append(pl.unreached, message.New("{0} sets {1} too. {2}", overrides[0].Place, r.Key, overrides[0].Note))
		case dependsOnCompose && r.source != trusted && !r.Unset && s.isUnused(r.Key):
			unused = append(unused, r.Key)
		}
	}
	if len(unused) == 0 || !s.composeReadsFile() { // then the next step says so
		return
	}
	why := s.reachesNoContainer(strings.Join(unused, ", "))
	if s.mayRunOnHost() {
		why = message.New("{0} An app that runs outside Compose is not affected.", why)
	}
	pl.unreached = append(pl.unreached, why)
}

func (pl *plan) stopOrTell(r request, certain bool, why message.Text) {
	if certain && r.source == typed && !pl.isForced(r.Key) {
		pl.object(r.Key, Unconfirmed, why)
	} else {
		pl.unreached = append(pl.unreached, why)
	}
}

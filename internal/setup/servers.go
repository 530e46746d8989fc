package setup

import (
	"path"
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/compose"
	"configui/internal/fields/clue"
)

// server is a service that runs one of the known images.
type server struct {
	service *compose.Service
	image   *image
	logins  []*login
	isAside bool // the template is for another server of its kind
}

func (s *Setup) studyServers() {
	if s.Compose == nil {
		return
	}
	s.programWords = map[string]bool{}
	var names strings.Builder
	for i := range s.Compose.Services {
		service := &s.Compose.Services[i]
		names.WriteString(service.Name + " " + service.Image.Raw + "\n")
		name := path.Base(service.ImageName())
		if known := imageOf(service, name); known != nil {
			s.servers = append(s.servers, &server{service: service, image: known})
			continue
		}
		s.appInCompose = s.appInCompose || !slices.Contains(toolImages[:], name)
		for _, word := range clue.ParseName(service.Name) {
			s.programWords[word] = true
		}
	}
	s.serviceNames = ascii.Lower(names.String())
}

// imageOf also knows a fork or a local build of an image, by its service's name or by where it keeps its data.
func imageOf(service *compose.Service, imageName string) *image {
	for i := range images {
		if slices.Contains(images[i].names, imageName) {
			return &images[i]
		}
	}
	for i := range images {
		known := &images[i]
		holdsData := func(m compose.Mount) bool {
			return known.dataDir != "" && !m.ReadOnly && strings.HasPrefix(m.Target+"/", known.dataDir+"/")
		}
		isBuildOf := func(name string) bool {
			return strings.HasSuffix(imageName, "-"+name) && strings.HasSuffix(service.Name, "-"+name)
		}
		if slices.Contains(known.names, service.Name) || slices.ContainsFunc(known.names, isBuildOf) || slices.ContainsFunc(service.Mounts, holdsData) {
			return known
		}
	}
	return nil
}

// serverAt finds the server that containers reach under a host name, or nil.
func (s *Setup) serverAt(host string) *server {
	service := s.Compose.Service(host)
	for _, candidate := range s.servers {
		if candidate.service == service {
			return candidate
		}
	}
	return nil
}

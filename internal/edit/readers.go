package edit

import (
	"slices"
	"strconv"
	"strings"

	"configui/internal/compose"
	"configui/internal/message"
)

// Readers are those who can read a file that not everyone can, by number.
type Readers struct{ Users, Groups []int }

// UnreadableMounts lists the services that mount the file and run as a user who cannot read it.
func (s *Snapshot) UnreadableMounts() (problems []Problem) {
	if s.Readers == nil {
		return nil
	}
	lookup, told := s.composeLookup(), map[string]bool{}
	for _, service := range s.Compose.Services {
		mount, mounted := service.MountOf(s.Compose.Target)
		// A service that is handed the values has no need to read the file in a mounted folder.
		isHanded := slices.ContainsFunc(service.EnvFiles, func(file compose.EnvFile) bool { return file.Path == s.Compose.Target })
		if !mounted || isHanded && mount.Source != s.Compose.Target || !service.IsActive(lookup) {
			continue
		}
		user, group, _ := strings.Cut(service.User.Resolve(lookup), ":")
		if told[user] || s.Readers.include(user, group) {
			continue
		}
		told[user] = true
		why := message.New("{0} mounts {1} and runs as user {2}, who cannot read it. `setfacl -m u:{2}:r {3}` lets that user alone read it.",
			service.Name, s.Names.Env, user, compose.Quote(s.Names.Env))
		if _, err := strconv.Atoi(user); err != nil {
			why = message.New("{0} mounts {1} and runs as user {2}, who cannot read it. With that user's number in the image, `setfacl -m u:NUMBER:r {3}` lets that user alone read it.",
				service.Name, s.Names.Env, user, compose.Quote(s.Names.Env))
		}
		problems = append(problems, Problem{Place: mount.String(), Message: why})
	}
	return problems
}

// include reports whether a container's user may be able to read the file. A name's number is known only to the image.
func (r *Readers) include(user, group string) bool {
	if gid, err := strconv.Atoi(group); err == nil && slices.Contains(r.Groups, gid) {
		return true
	}
	if uid, err := strconv.Atoi(user); err == nil {
		return slices.Contains(r.Users, uid)
	}
	onlyRoot := slices.Max(r.Users) == 0 && len(r.Groups) == 0
	return user == "" || user == "root" || !onlyRoot
}

func (r *Readers) equal(other *Readers) bool {
	if r == nil || other == nil {
		return r == other
	}
	return slices.Equal(r.Users, other.Users) && slices.Equal(r.Groups, other.Groups)
}

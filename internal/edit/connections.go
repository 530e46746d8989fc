package edit

import "configui/internal/connection"

// Connections lists the connections that the values describe, those with empty keys too.
func (s *Snapshot) Connections() []connection.Test { return s.Setup.Connections(s.sharedPlain()) }

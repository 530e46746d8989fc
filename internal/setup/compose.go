package setup

// AppInCompose reports whether Compose runs the app itself, and not only its databases and the like.
func (s *Setup) AppInCompose() bool { return s.appInCompose }

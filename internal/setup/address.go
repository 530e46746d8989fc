package setup

type addressFacts struct{}

func (s *Setup) studyAddress() {}

// FollowAddress gives the changes that move the app to an address.
func (s *Setup) FollowAddress(v Values, url string) ([]Change, error) { return nil, nil }

func (s *Setup) followPort(before, after Values) []Change { return nil }

func (s *Setup) addressProblems(v Values) []Problem { return nil }

// HasAddress reports whether any key holds the app's own address.
func (s *Setup) HasAddress() bool { return false }

// Address is where to open the app, or "".
func (s *Setup) Address(v Values) string { return "" }

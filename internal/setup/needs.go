package setup

func (s *Setup) studyNeeds() {}

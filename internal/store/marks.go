package store

import "crypto/rand"

const markSecretFile = "mark-secret"

// MarkSecret is the secret of edit.Seen. It is kept, so that an open page still fits after a restart.
func (p *Project) MarkSecret() []byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.markSecret) == 0 {
		p.markSecret = p.state().Read(markSecretFile)
	}
	if len(p.markSecret) == 0 {
		p.markSecret = []byte(rand.Text())
		_ = p.state().Write(markSecretFile, p.markSecret) // without it, every change made before a restart is a conflict
	}
	return p.markSecret
}

package edit_test

import "testing"

func TestAPasswordThatAURLWithoutALoginReliesOnIsKept(t *testing.T) {
	const queue = "  queue:\n    image: rabbitmq:4\n    env_file: .env\n"
	for address, kept := range map[string]bool{"amqp://queue:5672": true, "amqp://guest:guest@queue:5672": false} {
		st := stack{template: "RABBITMQ_DEFAULT_PASS=guest\nBROKER_URL=" + address + "\n", services: appService + queue}
		if got := st.after(t, firstRun).open(t).Plain()["RABBITMQ_DEFAULT_PASS"]; (got == "guest") != kept {
			t.Errorf("beside %s the password is %q", address, got)
		}
	}
}

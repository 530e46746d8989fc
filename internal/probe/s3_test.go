//go:build unix

package probe

import (
	"fmt"
	"net/http"
	"testing"

	"configui/internal/connection"
	"configui/internal/testenv/realserver"
)

func TestS3(t *testing.T) {
	const identities = `{"identities": [
		{"name": "owner", "credentials": [{"accessKey": "owner", "secretKey": "` + rightSecret + `"}], "actions": ["Admin", "Read", "List", "Write"]},
		{"name": "app", "credentials": [{"accessKey": "app", "secretKey": "` + rightSecret + `"}], "actions": ["Read:uploads", "Write:uploads"]},
		{"name": "reader", "credentials": [{"accessKey": "reader", "secretKey": "` + rightSecret + `"}], "actions": ["Read:uploads", "List:uploads"]}]}`
	ports := map[string]int{"s3": realserver.SeaweedFS(t, identities, "uploads", "private"), "web": serveHTTP(t, webSite(t), nil)}
	keys := func(port, id, secret, bucket string) string {
		return fmt.Sprintf("S3_ENDPOINT=http://server.test:{%s}; S3_ACCESS_KEY_ID=%s; S3_SECRET_ACCESS_KEY=%s; S3_BUCKET=%s", port, id, secret, bucket)
	}
	right := keys("s3", "owner", "RIGHT", "uploads")
	play(t, loopback(nil), ports, []scenario{
		{"reaches", right, "", "can reach the bucket"},
		{"a key that cannot write", keys("s3", "reader", "RIGHT", "uploads"), "", "Nothing was written"},
		{"a region", right + "; S3_REGION=eu-west-1; S3_FORCE_PATH_STYLE=true", "", "can reach"},
		{"MinIO's keys", "MINIO_ENDPOINT=server.test; MINIO_PORT={s3}; MINIO_USE_SSL=false; MINIO_ACCESS_KEY=owner; MINIO_SECRET_KEY=RIGHT; MINIO_BUCKET=uploads", "", "can reach"},
		{"path style left off", right + "; S3_FORCE_PATH_STYLE=false", connection.CauseName, "path style"},
		{"wrong secret", keys("s3", "owner", "WRONG", "uploads"), connection.CauseCredentials, "refused the credentials"},
		{"unknown key", keys("s3", "nobody", "RIGHT", "uploads"), connection.CauseCredentials, "refused the credentials"},
		{"another's bucket", keys("s3", "reader", "RIGHT", "private"), connection.CauseUnsupported, "does not let this key"},
		{"a key that may not list", keys("s3", "app", "RIGHT", "uploads"), "", "but not list"},
		{"no such bucket", keys("s3", "owner", "RIGHT", "absent"), connection.CauseBucket, "no bucket of that name"},
		{"and it was not made", keys("s3", "owner", "RIGHT", "absent"), connection.CauseBucket, "no bucket of that name"},
		{"a web site", keys("web", "owner", "RIGHT", "uploads"), connection.CauseProtocol, "not as S3"},
	})
}

func TestS3InAnotherRegion(t *testing.T) {
	moved := serveHTTP(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `<?xml version="1.0" encoding="UTF-8"?><Error><Code>PermanentRedirect</Code></Error>`, http.StatusMovedPermanently)
	}), nil)
	const keys = "AWS_ENDPOINT=http://server.test:{moved}; AWS_ACCESS_KEY_ID=owner; AWS_SECRET_ACCESS_KEY=RIGHT; AWS_BUCKET=uploads"
	play(t, loopback(nil), map[string]int{"moved": moved}, []scenario{
		{"named", keys + "; AWS_DEFAULT_REGION=us-east-1", connection.CauseBucket, "than AWS_DEFAULT_REGION says"},
		{"left to the app", keys, connection.CauseUnsupported, "another region"},
	})
}

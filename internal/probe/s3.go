package probe

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/xml"
	"net/http"
	"net/url"

	"github.com/aws/smithy-go/aws-http-auth/credentials"
	"github.com/aws/smithy-go/aws-http-auth/sigv4"
	v4 "github.com/aws/smithy-go/aws-http-auth/v4"

	"configui/internal/connection"
	"configui/internal/message"
)

// s3Reply is a listing or an error.
type s3Reply struct {
	XMLName xml.Name
	Code    string
	status  int
}

// tryS3 lists one object of the bucket at most. HEAD would need the same right, but its errors have no reason.
func tryS3(ctx context.Context, n network, t connection.Target) (connection.Result, error) {
	listing := t.URL
	listing.RawQuery = "list-type=2&max-keys=1"
	reply, err := askS3(ctx, n, t, &listing)
	if err != nil {
		return connection.Result{}, err
	}
	reached := passed(message.New("The key can reach the bucket at {0}. Nothing was written.", t.Address()))
	if reply.status == http.StatusOK && reply.XMLName.Local == "ListBucketResult" {
		return reached, nil
	}
	if reply.Code == "AccessDenied" {
		// Many apps never list. Some servers tell a key that may read that an object is not there.
		if absent, err := askS3(ctx, n, t, t.URL.JoinPath(rand.Text())); err == nil && absent.Code == "NoSuchKey" {
			reached.Hint = message.New("It may read objects, but not list them.")
			return reached, nil
		}
	}
	return connection.Result{}, s3Failure(t, reply.status, reply.Code)
}

func askS3(ctx context.Context, n network, t connection.Target, address *url.URL) (s3Reply, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return s3Reply{}, err
	}
	signer := sigv4.New(func(o *v4.SignerOptions) { o.DisableDoublePathEscape, o.AddPayloadHashHeader = true, true })
	noBody := sha256.Sum256(nil)
	err = signer.SignRequest(&sigv4.SignRequestInput{
		Request: request, PayloadHash: noBody[:], Service: "s3", Region: t.Bucket.Region,
		Credentials: credentials.Credentials{AccessKeyID: t.User, SecretAccessKey: t.Password, SessionToken: t.Bucket.SessionToken},
	})
	if err != nil {
		return s3Reply{}, err
	}
	response, err := n.send(t, request)
	if err != nil {
		return s3Reply{}, err
	}
	defer response.Body.Close()
	reply := s3Reply{status: response.StatusCode}
	if err := xml.NewDecoder(response.Body).Decode(&reply); err != nil && ctx.Err() != nil {
		return s3Reply{}, err
	}
	return reply, nil
}

func s3Failure(t connection.Target, status int, code string) *connection.Failure {
	switch code {
	case "InvalidAccessKeyId", "SignatureDoesNotMatch", "InvalidToken", "ExpiredToken", "Unauthorized":
		return connection.Fail(connection.CauseCredentials, message.New("{0} refused the credentials.", t.Address())).
			Hinting(message.New("Check the access key and its secret."))
	case "AllAccessDisabled":
		return connection.Fail(connection.CauseBucket, message.New("{0} does not let this key list the bucket.", t.Address()))
	case "AccessDenied":
		return connection.Fail(connection.CauseUnsupported, message.New("{0} does not let this key list the bucket.", t.Address())).
			Hinting(message.New("Check the bucket's name and the key's rights. An app that never lists may do with fewer."))
	case "NoSuchBucket", "InvalidBucketName":
		return connection.Fail(connection.CauseBucket, message.New("{0} has no bucket of that name.", t.Address())).
			Hinting(message.New("Check the name, or create the bucket unless the app does."))
	case "PermanentRedirect", "AuthorizationHeaderMalformed", "IllegalLocationConstraintException", "InvalidRegion", "InvalidRegionName":
		if t.Bucket.RegionKey == "" {
			return connection.Fail(connection.CauseUnsupported, message.New("{0} wants another region, and the settings name none.", t.Address()))
		}
		return connection.Fail(connection.CauseBucket, message.New("The bucket at {0} is in another region than {1} says.", t.Address(), t.Bucket.RegionKey))
	case "RequestTimeTooSkewed":
		return connection.Fail(connection.CauseServer, message.New("The clock of {0} is too far from this machine's.", t.Address()))
	}
	if status >= 300 && status < 400 || status >= 500 {
		return statusFailure(t, status)
	}
	return connection.Fail(connection.CauseProtocol, message.New("{0} answers, but not as S3-compatible storage.", t.Address())).
		Hinting(message.New("Check the address. A storage server's console has another port than its API."))
}

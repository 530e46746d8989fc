package connection

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/message"
)

// Bucket is what an app wants of S3-compatible storage. The access key is the Target's user and password.
type Bucket struct {
	Name, Region string
	RegionKey    string
	SessionToken string
}

var (
	bucketSuffixes = []string{"_STORAGE_BUCKET_NAME", "_BUCKET_NAME", "_BUCKET"}
	// Apps reach these through the vendors' own protocols.
	otherStorageWords = []string{"GCS", "GOOGLE", "AZURE", "OSS", "OBS", "COS", "TOS", "QINIU"}
)

// recogniseBucket returns the storage whose bucket is in this field. Its other keys often have a
// shorter prefix: AWS_S3_BUCKET goes with AWS_ACCESS_KEY_ID.
func (s *source) recogniseBucket(f *fields.Field, name string) (settings, bool) {
	prefix, ok := cutSuffix(name, bucketSuffixes)
	if !ok {
		return settings{}, false
	}
	words := wordsOf(prefix)
	isAmazon := hasAny(words, []string{"S3", "AWS"})
	if !isAmazon && hasAny(words, otherStorageWords) {
		return settings{}, false
	}
	var prefixes []string
	for count := len(words); count > 0; count-- {
		shorter := strings.Join(words[:count], "_") + "_"
		prefixes = append(prefixes, shorter, shorter+"S3_")
		if words[count-1] == "S3" && count > 1 && words[0] != "AWS" {
			break // the keys of STORAGE_ alone are not those of STORAGE_S3_
		}
	}
	if isAmazon {
		prefixes = append(prefixes, "S3_", "AWS_S3_", "AWS_")
	}
	nearest := func(suffixes ...string) string {
		var keys []string
		for _, prefix := range prefixes {
			keys = append(keys, s.siblings(prefix, suffixes...)...)
		}
		return s.firstFilled(keys)
	}
	found := settings{source: s, kind: S3, keys: map[string]string{
		roleBucket:    f.Key,
		roleURL:       nearest("ENDPOINT", "ENDPOINT_URL", "ENDPOINT_URL_S3", "API_URL"),
		roleRegion:    nearest("REGION", "REGION_NAME", "DEFAULT_REGION"),
		rolePathStyle: nearest("FORCE_PATH_STYLE", "USE_PATH_STYLE", "USE_PATH_STYLE_ENDPOINT", "PATH_STYLE", "ENABLE_PATH_STYLE", "ADDRESSING_STYLE"),
		roleSecurity:  nearest("USE_SSL", "SSL", "SECURE", "ENDPOINT_SSL", "USE_TLS", "PROTOCOL"),
	}}
	// Beside an endpoint, these are where browsers fetch the files. Laravel's AWS_URL always is.
	if other := nearest("BUCKET_URL", "HOST", "HOSTNAME", "URL"); found.keys[roleURL] == "" && other != "AWS_URL" {
		found.keys[roleURL] = other
	}
	if endpointPrefix, ok := cutSuffix(found.keys[roleURL], []string{"ENDPOINT", "HOST"}); ok {
		found.keys[rolePort] = s.sibling(endpointPrefix, "PORT")
	}
	found.findAccessKey(prefixes)
	return found, found.keys[rolePassword] != "" && (isAmazon || found.keys[roleURL] != "")
}

// findAccessKey takes both halves from one prefix: the nearest whose secret is filled in, or else the nearest.
func (s settings) findAccessKey(prefixes []string) {
	for _, prefix := range prefixes {
		id := s.sibling(prefix, "ACCESS_KEY_ID", "ACCESS_KEY", "ACCESS_ID", "KEY_ID", "KEY", "ROOT_USER")
		secret := s.sibling(prefix, "SECRET_ACCESS_KEY", "SECRET_KEY", "ACCESS_KEY_SECRET", "ACCESS_SECRET", "SECRET", "ROOT_PASSWORD")
		isBetter := s.keys[rolePassword] == "" || s.value(rolePassword) == "" && s.get(secret) != ""
		if id != "" && secret != "" && isBetter {
			s.keys[roleUser], s.keys[rolePassword], s.keys[roleSessionToken] = id, secret, s.sibling(prefix, "SESSION_TOKEN")
		}
	}
}

// awaitedForBucket leaves the template's sample key alone unless it is for a server of the project's own.
func (s settings) awaitedForBucket() string {
	for _, role := range []string{roleBucket, roleUser, rolePassword} {
		if s.value(role) == "" {
			return cmp.Or(s.keys[role], s.addressKey())
		}
	}
	endpoint := cmp.Or(s.value(roleURL), s.value(roleHost))
	if (endpoint == "" || strings.HasPrefix(endpoint, "https://")) && s.lacksKey() {
		return s.keys[rolePassword]
	}
	namesAmazon := s.keys[roleURL] == "" || hasAny(wordsOf(strings.ToUpper(s.addressKey())), []string{"S3", "AWS"})
	if endpoint == "" && !namesAmazon {
		return s.keys[roleURL]
	}
	return ""
}

func aimS3(s settings) (Target, error) {
	bucket := Bucket{Name: s.value(roleBucket), Region: cmp.Or(s.value(roleRegion), "us-east-1"), RegionKey: s.keys[roleRegion], SessionToken: s.value(roleSessionToken)}
	switch {
	case !isHost(bucket.Name) || strings.HasPrefix(bucket.Name, "."):
		return Target{}, message.New("{0} must be a bucket's name alone, without a path or a scheme.", s.keys[roleBucket])
	case !isHost(bucket.Region):
		return Target{}, message.New("{0} does not hold the name of a region.", bucket.RegionKey)
	case hasControl(s.value(roleUser) + bucket.SessionToken):
		return Target{}, cannotBeSent(s.keys[roleUser])
	}
	if cmp.Or(s.value(roleURL), s.value(roleHost)) == "" {
		s.defaultBase = amazonEndpoint(bucket.Region)
	}
	if !strings.Contains(cmp.Or(s.value(roleURL), "://"), "://") { // MinIO's clients take a bare host
		s = s.withKey(roleHost, s.keys[roleURL]).withKey(roleURL, "")
	}
	t, err := locate(s)
	if err != nil {
		return t, err
	}
	security := strings.ToLower(s.value(roleSecurity))
	secureByPort := security == "" && cmp.Or(t.Port, 443) == 443
	t.useWeb(fields.MeansTrue(security) || security == "https" || secureByPort)
	t.Bucket = bucket
	t.addressBucket(strings.ToLower(s.value(rolePathStyle)))
	return t, nil
}

func amazonEndpoint(region string) string {
	if strings.HasPrefix(region, "cn-") {
		return "https://s3." + region + ".amazonaws.com.cn"
	}
	return "https://s3." + region + ".amazonaws.com"
}

// addressBucket puts the bucket's name in the host or in the path, as the SDKs do.
func (t *Target) addressBucket(pathStyle string) {
	name := t.Bucket.Name
	_, notIP := netip.ParseAddr(t.Host)
	fitsHost := notIP != nil && name == strings.ToLower(name) && !strings.ContainsAny(name, "._")
	wantsPath := fields.MeansTrue(pathStyle) || pathStyle == "path"
	wantsHost := isOff(pathStyle) || pathStyle == "virtual" || !wantsPath && isHostedByName(t.Host)
	t.URL.Path = strings.TrimSuffix(t.URL.Path, "/")
	switch {
	case !wantsPath && strings.HasPrefix(t.Host, name+"."):
		t.URL.Path += "/"
	case wantsHost && fitsHost:
		t.Host, t.URL.Host = name+"."+t.Host, name+"."+t.URL.Host
		t.URL.Path += "/"
		t.advise(message.New("The bucket's name was put before the host's. Most servers of one's own need path style switched on."), CauseName, CauseCertificate, CauseProtocol)
	default:
		t.URL.Path += "/" + name
	}
}

// isHostedByName reports the providers that prefer the bucket's name in the host, or insist on it.
func isHostedByName(host string) bool {
	return slices.ContainsFunc([]string{".amazonaws.com", ".amazonaws.com.cn", ".aliyuncs.com", ".myqcloud.com"}, func(domain string) bool {
		return strings.HasSuffix(host, domain)
	})
}

package v1beta1

// JWTProviderEntry tells proxies how to verify the JSON Web Tokens of one issuer, so that intentions can require such
// a token. It needs Consul 1.16.
// +lictor:plural=jwtproviders
type JWTProviderEntry struct {
	// jsonWebKeySet says where proxies get the public keys that verify tokens. It needs exactly one of local and remote.
	JSONWebKeySet JSONWebKeySet `json:"jsonWebKeySet,omitzero"`
	// issuer is the value that a token must have in its claim iss.
	Issuer string `json:"issuer,omitempty"`
	// audiences lists the values that are accepted in a token's claim aud.
	Audiences []string `json:"audiences,omitempty"`
	// locations lists the places in a request where proxies look for the token. Each item has exactly one of header,
	// queryParam and cookie.
	Locations []JWTLocation `json:"locations,omitempty"`
	// forwarding makes proxies pass the payload of a verified token to the application.
	Forwarding *JWTForwarding `json:"forwarding,omitempty"`
	// clockSkewSeconds is how far the clocks may differ when a proxy checks a token's times. Consul's default is 30.
	ClockSkewSeconds int64 `json:"clockSkewSeconds,omitempty"`
	// cacheConfig makes proxies remember the tokens that they have verified.
	CacheConfig *JWTCache `json:"cacheConfig,omitempty"`
}

// JSONWebKeySet is either local or remote.
type JSONWebKeySet struct {
	// local gives the keys in the entry or in a file. It needs exactly one of jwks and filename.
	Local *LocalJWKS `json:"local,omitempty"`
	// remote makes proxies fetch the keys from a server.
	Remote *RemoteJWKS `json:"remote,omitempty"`
}

// LocalJWKS gives a key set in exactly one way.
type LocalJWKS struct {
	// jwks is the key set itself, encoded in base64.
	JWKS string `json:"jwks,omitempty"`
	// filename is the path of a file with the key set, which every proxy must have.
	Filename string `json:"filename,omitempty"`
}

// RemoteJWKS says how to fetch a key set.
type RemoteJWKS struct {
	// uri is the URL of the key set. It is required.
	URI string `json:"uri,omitempty"`
	// requestTimeoutMs is how long one fetch may take, in milliseconds.
	RequestTimeoutMs int64 `json:"requestTimeoutMs,omitempty"`
	// cacheDuration is how long a proxy keeps the keys before it fetches them again.
	CacheDuration Duration `json:"cacheDuration,omitempty"`
	// fetchAsynchronously makes a proxy fetch the keys before the first request needs them.
	FetchAsynchronously bool `json:"fetchAsynchronously,omitempty"`
	// UseSNI is another spelling of useSNI. If both are set, they must agree.
	UseSNI bool `json:"UseSNI,omitempty"`
	// useSNI makes a proxy send the key server's host name in the TLS handshake.
	LowerUseSNI *bool `json:"useSNI,omitempty" consul:"-"`
	// retryPolicy says how a proxy repeats a fetch that failed.
	RetryPolicy JWKSRetryPolicy `json:"retryPolicy,omitzero"`
	// jwksCluster holds the settings of the connection to the key server.
	JWKSCluster JWKSCluster `json:"jwksCluster,omitzero"`
}

// JWKSRetryPolicy repeats a failed fetch.
type JWKSRetryPolicy struct {
	// numRetries is how many times a proxy repeats a fetch that failed.
	NumRetries int64 `json:"numRetries,omitempty"`
	// retryPolicyBackOff sets the waits between the attempts, which grow with each one.
	RetryPolicyBackOff RetryBackOff `json:"retryPolicyBackOff,omitzero"`
}

// RetryBackOff is an exponential back-off.
type RetryBackOff struct {
	// baseInterval is the wait from which the back-off starts.
	BaseInterval Duration `json:"baseInterval,omitempty"`
	// maxInterval is the longest wait between two attempts. It must not be below baseInterval.
	MaxInterval Duration `json:"maxInterval,omitempty"`
}

// JWKSCluster tunes the connection to a key server.
type JWKSCluster struct {
	// discoveryType says how Envoy finds the key server's addresses: STRICT_DNS, STATIC, LOGICAL_DNS, EDS or ORIGINAL_DST.
	// The default is STRICT_DNS.
	DiscoveryType string `json:"discoveryType,omitempty"`
	// tlsCertificates gives the CA certificates that verify the key server. It needs exactly one of its two fields.
	TLSCertificates *JWKSTrust `json:"tlsCertificates,omitempty"`
	// connectTimeout is how long a proxy may take to connect to the key server.
	ConnectTimeout Duration `json:"connectTimeout,omitempty"`
}

// JWKSTrust gives a key server's CA in exactly one way.
type JWKSTrust struct {
	// caCertificateProviderInstance gets the CA certificates from one of Envoy's certificate providers.
	CaCertificateProviderInstance *CertificateProvider `json:"caCertificateProviderInstance,omitempty"`
	// trustedCA gives the CA certificates directly. It needs exactly one of its fields.
	TrustedCA *TrustedCA `json:"trustedCA,omitempty"`
}

// CertificateProvider names a certificate in an Envoy certificate provider.
type CertificateProvider struct {
	// instanceName is the name of the certificate provider in Envoy.
	InstanceName string `json:"instanceName,omitempty"`
	// certificateName is the name of the certificate within that provider.
	CertificateName string `json:"certificateName,omitempty"`
}

// TrustedCA gives CA certificates in exactly one way.
type TrustedCA struct {
	// filename is the path of a file with the certificates, which every proxy must have.
	Filename string `json:"filename,omitempty"`
	// environmentVariable names an environment variable with the certificates, which every proxy must have.
	EnvironmentVariable string `json:"environmentVariable,omitempty"`
	// inlineString holds the certificates as PEM text.
	InlineString string `json:"inlineString,omitempty"`
	// inlineBytes holds the certificates encoded in base64.
	InlineBytes []byte `json:"inlineBytes,omitempty"`
}

// JWTLocation is exactly one place to find a token.
type JWTLocation struct {
	// header makes proxies look for the token in a request header.
	Header *JWTHeader `json:"header,omitempty"`
	// queryParam makes proxies look for the token in a query parameter.
	QueryParam *JWTCarrier `json:"queryParam,omitempty"`
	// cookie makes proxies look for the token in a cookie.
	Cookie *JWTCarrier `json:"cookie,omitempty"`
}

// JWTHeader is a header that carries a token.
type JWTHeader struct {
	// name is the name of the header, such as Authorization. It is required.
	Name string `json:"name,omitempty"`
	// valuePrefix is the text that comes before the token in the header, such as "Bearer ".
	ValuePrefix string `json:"valuePrefix,omitempty"`
	// forward makes a proxy pass the header on to the application after it has verified the token.
	Forward bool `json:"forward,omitempty"`
}

// JWTCarrier is a query parameter or cookie that carries a token.
type JWTCarrier struct {
	// name is the name of the query parameter or cookie. It is required.
	Name string `json:"name,omitempty"`
}

// JWTForwarding passes a token's payload to the application.
type JWTForwarding struct {
	// headerName names the header in which the application gets the payload, encoded in base64. It is required.
	HeaderName string `json:"headerName,omitempty"`
	// padForwardPayloadHeader adds padding to the base64 in that header.
	PadForwardPayloadHeader bool `json:"padForwardPayloadHeader,omitempty"`
}

// JWTCache remembers verified tokens.
type JWTCache struct {
	// size is how many verified tokens a proxy remembers.
	Size int64 `json:"size,omitempty"`
}

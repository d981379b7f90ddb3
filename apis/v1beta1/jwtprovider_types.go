package v1beta1

// JWTProviderEntry tells proxies how to verify the JSON Web Tokens of one issuer, for intentions to require.
// +lictor:plural=jwtproviders
type JWTProviderEntry struct {
	// jsonWebKeySet holds or locates the keys that sign tokens.
	JSONWebKeySet JSONWebKeySet `json:"jsonWebKeySet,omitzero"`
	// issuer must equal a token's iss claim.
	Issuer string `json:"issuer,omitempty"`
	// audiences must include a token's aud claim.
	Audiences []string `json:"audiences,omitempty"`
	// locations say where in a request to look for the token.
	Locations []JWTLocation `json:"locations,omitempty"`
	// forwarding passes a verified token's payload to the application.
	Forwarding *JWTForwarding `json:"forwarding,omitempty"`
	// clockSkewSeconds is the tolerance in checking a token's times. Consul's default is 30.
	ClockSkewSeconds int64 `json:"clockSkewSeconds,omitempty"`
	// cacheConfig makes proxies remember verified tokens.
	CacheConfig *JWTCache `json:"cacheConfig,omitempty"`
}

// JSONWebKeySet is either local or remote.
type JSONWebKeySet struct {
	// local gives the keys directly or in a file.
	Local *LocalJWKS `json:"local,omitempty"`
	// remote fetches the keys over HTTP.
	Remote *RemoteJWKS `json:"remote,omitempty"`
}

// LocalJWKS gives a key set in exactly one way.
type LocalJWKS struct {
	// jwks is the key set in base64.
	JWKS string `json:"jwks,omitempty"`
	// filename is a path to the key set on each proxy.
	Filename string `json:"filename,omitempty"`
}

// RemoteJWKS says how to fetch a key set.
type RemoteJWKS struct {
	// uri is the key set's address.
	URI string `json:"uri,omitempty"`
	// requestTimeoutMs limits one fetch.
	RequestTimeoutMs int64 `json:"requestTimeoutMs,omitempty"`
	// cacheDuration is how long fetched keys are kept.
	CacheDuration Duration `json:"cacheDuration,omitempty"`
	// fetchAsynchronously fetches the keys before the first request needs them.
	FetchAsynchronously bool `json:"fetchAsynchronously,omitempty"`
	// UseSNI is another spelling of useSNI.
	UseSNI bool `json:"UseSNI,omitempty"`
	// useSNI sends the host name in the TLS handshake.
	LowerUseSNI *bool `json:"useSNI,omitempty" consul:"-"`
	// retryPolicy repeats a failed fetch.
	RetryPolicy JWKSRetryPolicy `json:"retryPolicy,omitzero"`
	// jwksCluster tunes the connection to the key server.
	JWKSCluster JWKSCluster `json:"jwksCluster,omitzero"`
}

// JWKSRetryPolicy repeats a failed fetch.
type JWKSRetryPolicy struct {
	// numRetries is how often.
	NumRetries int64 `json:"numRetries,omitempty"`
	// retryPolicyBackOff spaces the attempts.
	RetryPolicyBackOff RetryBackOff `json:"retryPolicyBackOff,omitzero"`
}

// RetryBackOff is an exponential back-off.
type RetryBackOff struct {
	// baseInterval is the first wait.
	BaseInterval Duration `json:"baseInterval,omitempty"`
	// maxInterval is the longest wait.
	MaxInterval Duration `json:"maxInterval,omitempty"`
}

// JWKSCluster tunes the connection to a key server.
type JWKSCluster struct {
	// discoveryType is STRICT_DNS (the default), STATIC, LOGICAL_DNS, EDS or ORIGINAL_DST.
	DiscoveryType string `json:"discoveryType,omitempty"`
	// tlsCertificates verifies the server.
	TLSCertificates *JWKSTrust `json:"tlsCertificates,omitempty"`
	// connectTimeout limits how long connecting takes.
	ConnectTimeout Duration `json:"connectTimeout,omitempty"`
}

// JWKSTrust gives a key server's CA in exactly one way.
type JWKSTrust struct {
	// caCertificateProviderInstance gets it from an Envoy certificate provider.
	CaCertificateProviderInstance *CertificateProvider `json:"caCertificateProviderInstance,omitempty"`
	// trustedCA gives it directly.
	TrustedCA *TrustedCA `json:"trustedCA,omitempty"`
}

// CertificateProvider names a certificate in an Envoy certificate provider.
type CertificateProvider struct {
	// instanceName is the provider's.
	InstanceName string `json:"instanceName,omitempty"`
	// certificateName is the certificate's.
	CertificateName string `json:"certificateName,omitempty"`
}

// TrustedCA gives CA certificates in exactly one way.
type TrustedCA struct {
	// filename is a path on each proxy.
	Filename string `json:"filename,omitempty"`
	// environmentVariable names a variable of each proxy.
	EnvironmentVariable string `json:"environmentVariable,omitempty"`
	// inlineString is the certificates as text.
	InlineString string `json:"inlineString,omitempty"`
	// inlineBytes is the certificates in base64.
	InlineBytes []byte `json:"inlineBytes,omitempty"`
}

// JWTLocation is exactly one place to find a token.
type JWTLocation struct {
	// header finds it in a request header.
	Header *JWTHeader `json:"header,omitempty"`
	// queryParam finds it in a query parameter.
	QueryParam *JWTCarrier `json:"queryParam,omitempty"`
	// cookie finds it in a cookie.
	Cookie *JWTCarrier `json:"cookie,omitempty"`
}

// JWTHeader is a header that carries a token.
type JWTHeader struct {
	// name is the header's.
	Name string `json:"name,omitempty"`
	// valuePrefix comes before the token, such as "Bearer ".
	ValuePrefix string `json:"valuePrefix,omitempty"`
	// forward passes the header on to the application.
	Forward bool `json:"forward,omitempty"`
}

// JWTCarrier is a query parameter or cookie that carries a token.
type JWTCarrier struct {
	// name is the parameter's or cookie's.
	Name string `json:"name,omitempty"`
}

// JWTForwarding passes a token's payload to the application.
type JWTForwarding struct {
	// headerName is the header that carries it, in base64.
	HeaderName string `json:"headerName,omitempty"`
	// padForwardPayloadHeader pads the base64.
	PadForwardPayloadHeader bool `json:"padForwardPayloadHeader,omitempty"`
}

// JWTCache remembers verified tokens.
type JWTCache struct {
	// size is how many.
	Size int64 `json:"size,omitempty"`
}

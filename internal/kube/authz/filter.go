package authz

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/go-logr/logr"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/cache"
	authenticationclient "k8s.io/client-go/kubernetes/typed/authentication/v1"
	authorizationclient "k8s.io/client-go/kubernetes/typed/authorization/v1"
	"k8s.io/client-go/rest"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

const (
	reviewTimeout = 10 * time.Second
	// A verdict is kept for verdictLife, so that a scrape or a client that keeps trying does not cost two reviews each time.
	verdictLife  = 30 * time.Second
	verdictsKept = 64
)

// scrape is what a verdict depends on.
type scrape struct{ token, verb, path string }

type reviewer struct {
	tokens   authenticationclient.TokenReviewInterface
	access   authorizationclient.SubjectAccessReviewInterface
	verdicts *cache.LRUExpireCache
}

// MetricsFilter lets a request through only if its bearer token's user may use that verb on that non-resource URL.
//
// controller-runtime has such a filter, but it links in much of the API server, which takes 23 MB of memory.
func MetricsFilter(config *rest.Config, web *http.Client) (metricsserver.Filter, error) {
	authentication, err := authenticationclient.NewForConfigAndClient(config, web)
	if err != nil {
		return nil, err
	}
	authorization, err := authorizationclient.NewForConfigAndClient(config, web)
	if err != nil {
		return nil, err
	}
	r := reviewer{authentication.TokenReviews(), authorization.SubjectAccessReviews(), cache.NewLRUExpireCache(verdictsKept)}
	return func(log logr.Logger, next http.Handler) (http.Handler, error) {
		return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			code, err := r.verdict(request)
			if err != nil {
				log.Error(err, "Cannot review a request for metrics")
			}
			if code != http.StatusOK {
				http.Error(w, http.StatusText(code), code)
				return
			}
			next.ServeHTTP(w, request)
		}), nil
	}, nil
}

// verdict returns an HTTP status.
func (r reviewer) verdict(request *http.Request) (int, error) {
	scheme, token, _ := strings.Cut(request.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") || token == "" {
		return http.StatusUnauthorized, nil
	}
	asked := scrape{token, strings.ToLower(request.Method), request.URL.Path}
	if code, known := r.verdicts.Get(asked); known {
		return code.(int), nil
	}
	code, err := r.review(request.Context(), asked)
	if err == nil {
		r.verdicts.Add(asked, code, verdictLife)
	}
	return code, err
}

func (r reviewer) review(ctx context.Context, asked scrape) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, reviewTimeout)
	defer cancel()
	who, err := r.tokens.Create(ctx, &authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: asked.token}}, metav1.CreateOptions{})
	if err != nil {
		return http.StatusInternalServerError, err
	}
	if !who.Status.Authenticated {
		return http.StatusUnauthorized, nil
	}
	access := Of(who.Status.User)
	access.Spec.NonResourceAttributes = &authorizationv1.NonResourceAttributes{Verb: asked.verb, Path: asked.path}
	may, err := r.access.Create(ctx, access, metav1.CreateOptions{})
	if err != nil {
		return http.StatusInternalServerError, err
	}
	if !may.Status.Allowed {
		return http.StatusForbidden, nil
	}
	return http.StatusOK, nil
}

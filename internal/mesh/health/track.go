package health

import (
	"time"

	"k8s.io/utils/ptr"

	"lictor.dev/lictor/apis/v1beta1"
)

// The defaults of a sync policy.
const (
	DefaultMinReadySeconds       = 60
	DefaultToleranceSeconds      = 15
	DefaultNoDataDeadlineSeconds = 600
)

// MinReady returns how long each step of a policy has to stay ready and healthy.
func MinReady(policy *v1beta1.SyncPolicy) time.Duration {
	var byDefault int32
	if len(policy.HealthChecks) > 0 {
		byDefault = DefaultMinReadySeconds
	}
	return time.Duration(ptr.Deref(policy.MinReadySeconds, byDefault)) * time.Second
}

// Limits say how long a check may be other than passing. They count all lapses together, so that a check which
// flaps cannot keep a stage waiting for ever.
type Limits struct {
	Tolerance time.Duration
	// NoData is zero for no limit.
	NoData time.Duration
}

// LimitsOf returns a policy's limits.
func LimitsOf(policy *v1beta1.SyncPolicy) Limits {
	return Limits{
		Tolerance: time.Duration(ptr.Deref(policy.ToleranceSeconds, DefaultToleranceSeconds)) * time.Second,
		NoData:    time.Duration(ptr.Deref(policy.NoDataDeadlineSeconds, DefaultNoDataDeadlineSeconds)) * time.Second,
	}
}

// Track sums up the readings of one check on one cluster. Only the time between two readings counts, so a verdict
// always rests on a reading that was taken after its deadline.
type Track struct {
	// Reading is the last one, and At when it was asked for. Both are zero before the first.
	Reading
	At time.Time
	// Since is when the readings began to have this state, without a gap.
	Since time.Time
	// Failed is set once a limit has been reached. The track then stays as it is.
	Failed bool

	failing, blind time.Duration
}

// Note returns the track with one more reading. gap says that nobody watched for part of the time since the last.
func (t Track) Note(reading Reading, at time.Time, gap bool, limits Limits) Track {
	if t.Failed {
		return t
	}
	switch {
	case gap:
	case t.State == v1beta1.CheckFailing:
		t.failing += at.Sub(t.At)
	case t.State == v1beta1.CheckNoData:
		t.blind += at.Sub(t.At)
	}
	if gap || reading.State != t.State {
		t.Since = at
	}
	t.Reading, t.At = reading, at
	deadline, limited := t.FailsAt(limits)
	t.Failed = limited && !deadline.After(at)
	return t
}

// FailsAt returns when the track fails if its state lasts, and whether it does.
func (t Track) FailsAt(limits Limits) (time.Time, bool) {
	switch {
	case t.State == v1beta1.CheckFailing:
		return t.At.Add(limits.Tolerance - t.failing), true
	case t.State == v1beta1.CheckNoData && limits.NoData > 0:
		return t.At.Add(limits.NoData - t.blind), true
	}
	return time.Time{}, false
}

// Window returns when every track will have been passing for length, counting from ready at the earliest, and whether
// each has shown that. The time is zero unless all are passing.
func Window(tracks []Track, ready time.Time, length time.Duration) (end time.Time, passed bool) {
	start := ready
	for _, t := range tracks {
		if t.State != v1beta1.CheckPassing {
			return time.Time{}, false
		}
		if t.Since.After(start) {
			start = t.Since
		}
	}
	end, passed = start.Add(length), len(tracks) > 0
	for _, t := range tracks {
		passed = passed && !t.At.Before(end)
	}
	return end, passed
}

// Package cluster runs the jobs of package batch on other machines, through NATS
// JetStream. A [Runner] submits them, and a [Worker] does them.
//
// A run has two streams: a queue of jobs, and the results so far. Both are keyed by
// the hash of the job, so a duplicate is harmless and a run that starts again finds
// its results. A worker stores a result before it acknowledges the job. So every
// job that the runner awaits is either queued or answered, and the runner sends
// again any that is neither. That one rule mends a lost message, a restarted server
// and a lost store alike.
//
// The runner polls the workers once a beat. They take jobs only from a run whose
// calls they hear, and whose version is theirs; their answers size its window.
package cluster

import "time"

// Options are what runners and workers share.
type Options struct {
	Access
	// Version tells this build from any that might give other results.
	Version string
	// Say shows one line to the user.
	Say func(line string)
	// Beat is the unit of every wait, and must be alike on all sides. 0 is a second.
	Beat time.Duration
	// Keep is how long an unfinished run stays on the server. 0 is a day.
	Keep time.Duration
}

// Waits, in beats.
const (
	absentBeats    = 4  // of silence, and a worker is not counted, or a run not served
	redeliverBeats = 10 // without a heartbeat, and a job goes to another worker
	answerBeats    = 10 // without an answer about a stream, and its server is taken to be down
	abandonBeats   = 30 // of a runner's silence, and its running jobs are stopped
)

const (
	mostFailures   = 3 // errors from one job
	mostDeliveries = 5 // workers lost with one job
	requestTimeout = 10 * time.Second
	withdrawal     = 75 * time.Millisecond // from a stop to the end of a request for jobs
)

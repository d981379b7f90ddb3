//go:build race

package faults_test

// raceDetector has the operator built with the detector too.
const raceDetector = true

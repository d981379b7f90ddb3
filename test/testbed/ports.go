package testbed

import (
	"errors"
	"math/rand/v2"
	"net"
	"strconv"
	"sync"
)

// Ports come from below the range that the kernel gives to outgoing connections, so a stopped server gets its port
// back. Listening on a port's twin, portCount higher, tells other test processes that the port is taken.
const (
	loopback  = "127.0.0.1"
	firstPort = 11000
	portCount = 10000
)

var reserved struct {
	sync.Mutex
	twins []net.Listener
}

// FreePort returns a loopback port that no other user of this package will get while this process lives.
func FreePort() (int, error) {
	for range 1000 {
		port := firstPort + rand.IntN(portCount)
		twin, err := net.Listen("tcp", hostPort(port+portCount))
		if err != nil {
			continue
		}
		probe, err := net.Listen("tcp", hostPort(port))
		if err != nil {
			_ = twin.Close()
			continue
		}
		reserved.Lock()
		reserved.twins = append(reserved.twins, twin)
		reserved.Unlock()
		return port, probe.Close()
	}
	return 0, errors.New("found no free port on " + loopback)
}

// freePorts fills each of ports.
func freePorts(ports ...*int) (err error) {
	for _, port := range ports {
		if *port, err = FreePort(); err != nil {
			return err
		}
	}
	return nil
}

func hostPort(port int) string { return net.JoinHostPort(loopback, strconv.Itoa(port)) }

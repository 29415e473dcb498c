package cluster

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/nats-io/nats.go"
)

// Access says where the server is and how to get in. No error quotes any of it but
// the hosts, since even a path may be a secret in the wrong place.
type Access struct {
	// URL is one address, or several with commas between. It may hold
	// user:password@ or token@, which outrank the fields below.
	URL                   string
	User, Password, Token string
	// The rest are files: NATS credentials, an nkey's seed, and three in PEM.
	Creds, NKey   string
	CA, Cert, Key string
}

var errAddress = errors.New(
	"write the server's address as nats://HOST:PORT or tls://HOST:PORT, with any signs in a password percent-encoded")

// Check says whether the address can be read and the rest fits together.
func (a Access) Check() error {
	if a.Cert == "" && a.Key != "" {
		return errors.New("a client's key needs its certificate too")
	}
	if a.Creds != "" && a.NKey != "" {
		return errors.New("give a credentials file or an nkey, not both")
	}
	_, err := a.split()
	return err
}

// split moves what is secret from the URL to the fields.
func (a Access) split() (Access, error) {
	addresses := strings.Split(a.URL, ",")
	for i, address := range addresses {
		address = strings.TrimSpace(address)
		// In a list, a part with no scheme may be the rest of a password.
		if len(addresses) == 1 && !strings.Contains(address, "://") {
			address = "nats://" + address
		}
		u, err := url.Parse(address)
		if err != nil || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) || u.Hostname() == "" ||
			len(u.Path) > 1 || strings.ContainsAny(address, "?#") {
			return Access{}, errAddress
		}
		switch password, given := u.User.Password(); {
		case given:
			a.User, a.Password, a.Token = u.User.Username(), password, ""
		case u.User != nil && a.Password != "":
			a.User, a.Token = u.User.Username(), ""
		case u.User != nil:
			a.User, a.Token = "", u.User.Username()
		}
		addresses[i] = u.Scheme + "://" + u.Host
	}
	a.URL = strings.Join(addresses, ",")
	return a, nil
}

// refusal explains why a connection failed.
func refusal(address string, err error) error {
	text := strings.ToLower(err.Error())
	switch {
	case errors.Is(err, nats.ErrNoServers):
		return fmt.Errorf("no NATS server answers at %s: start one with nats-server -js -a 127.0.0.1", address)
	case strings.Contains(text, "authorization"), strings.Contains(text, "authentication"):
		return fmt.Errorf("%s refused the credentials, or wants some: see formic worker --help", address)
	case errors.As(err, new(x509.UnknownAuthorityError)):
		return fmt.Errorf("the certificate of %s is from an unknown authority: name it with --cluster-ca", address)
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return fmt.Errorf("the certificate of %s is not valid: %w", address, err)
	case errors.Is(err, nats.ErrSecureConnWanted):
		return fmt.Errorf("%s offers no TLS: start nats-server with --tls, or use nats:// and no certificates", address)
	case strings.Contains(text, "tls"):
		return fmt.Errorf("TLS with %s failed; it may want --cluster-cert and --cluster-key: %w", address, err)
	}
	return fmt.Errorf("cannot reach a NATS server at %s: %w", address, err)
}

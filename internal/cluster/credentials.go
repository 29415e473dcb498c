package cluster

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nkeys"

	"github.com/formic-lab/formic/internal/textfile"
)

const mostCredentialBytes = 4 << 20

// options reads the files here, since the library takes only clean ones, and its
// errors quote their paths. Certificates and credentials are read again at each
// reconnection, so that a worker outlives their renewal.
func (a Access) options() ([]nats.Option, error) {
	options := []nats.Option{nats.UserInfo(a.User, a.Password), nats.Token(a.Token)}
	if a.Creds != "" {
		options = append(options, nats.UserJWT(a.userJWT, a.signAsUser))
	}
	if a.NKey != "" {
		text, err := readCredential(a.NKey, "an nkey's seed")
		if err != nil {
			return nil, err
		}
		key, err := nkeys.ParseDecoratedUserNKey(text)
		if err != nil {
			return nil, wrongContent("an nkey's seed", "it needs a line that begins with SU")
		}
		public, err := key.PublicKey()
		if err != nil {
			return nil, err
		}
		options = append(options, nats.Nkey(public, key.Sign))
	}
	var certificate nats.TLSCertHandler
	var authorities nats.RootCAsHandler
	if a.Cert != "" {
		certificate = a.certificate
	}
	if a.CA != "" {
		authorities = a.authorities
	}
	if a.Cert != "" || a.CA != "" {
		options = append(options, nats.ClientTLSConfig(certificate, authorities))
	}
	// Each option tries its files, whose faults must not pass for the server's.
	for _, option := range options {
		if err := option(new(nats.Options)); err != nil {
			return nil, err
		}
	}
	return options, nil
}

func (a Access) user() (jwt string, key nkeys.KeyPair, err error) {
	text, err := readCredential(a.Creds, "NATS credentials")
	if err != nil {
		return "", nil, err
	}
	key, err = nkeys.ParseDecoratedUserNKey(text)
	if err == nil {
		jwt, err = nkeys.ParseDecoratedJWT(text)
	}
	// Finding no JWT, the library would send the server the seed in its place.
	if err != nil || !strings.HasPrefix(jwt, "eyJ") || strings.Contains(jwt, "\n") {
		return "", nil, wrongContent("NATS credentials",
			"it needs a user's JWT and seed; a seed alone goes in --cluster-nkey")
	}
	return jwt, key, nil
}

func (a Access) userJWT() (string, error) {
	jwt, _, err := a.user()
	return jwt, err
}

func (a Access) signAsUser(nonce []byte) ([]byte, error) {
	_, key, err := a.user()
	if err != nil {
		return nil, err
	}
	return key.Sign(nonce)
}

func (a Access) authorities() (*x509.CertPool, error) {
	text, err := readCredential(a.CA, "the CA's certificate")
	if err != nil {
		return nil, err
	}
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM(text) {
		return nil, wrongContent("the CA's certificate", "it needs a certificate in PEM")
	}
	return pool, nil
}

func (a Access) certificate() (tls.Certificate, error) {
	cert, err := readCredential(a.Cert, "the client's certificate")
	if err != nil {
		return tls.Certificate{}, err
	}
	key, err := readCredential(cmp.Or(a.Key, a.Cert), "the client's key")
	if err != nil {
		return tls.Certificate{}, err
	}
	pair, err := tls.X509KeyPair(cert, key)
	if err != nil {
		return pair, wrongContent("the client's certificate or key",
			"--cluster-cert and --cluster-key need a matching pair in PEM")
	}
	return pair, nil
}

func wrongContent(what, advice string) error {
	return fmt.Errorf("the file of %s holds something else: %s", what, advice)
}

// readCredential returns a file's lines, each trimmed and ended, less the blank ones.
func readCredential(path, what string) ([]byte, error) {
	var text, tidy []byte
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		text, err = textfile.Read(file, mostCredentialBytes)
	}
	if named, ok := errors.AsType[*fs.PathError](err); ok {
		err = named.Err
	}
	if err != nil {
		return nil, fmt.Errorf("the file of %s cannot be read: %w", what, err)
	}
	for line := range strings.Lines(string(text)) {
		if trimmed := strings.TrimSpace(line); trimmed != "" {
			tidy = append(tidy, trimmed+"\n"...)
		}
	}
	if len(tidy) == 0 {
		return nil, fmt.Errorf("the file of %s is empty", what)
	}
	return tidy, nil
}

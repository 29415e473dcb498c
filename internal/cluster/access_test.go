package cluster

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nkeys"

	"github.com/formic-lab/formic/internal/cluster/natstest"
)

const secret = "s3cr3t"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func file(t *testing.T, format string, args ...any) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, fmt.Appendf(nil, format, args...), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// resaved copies a file as an editor on Windows might save it.
func resaved(t *testing.T, path string) string {
	text := strings.TrimSpace(string(must(os.ReadFile(path))))
	return file(t, "\ufeff%s", strings.ReplaceAll(text, "\n", " \r\n"))
}

// admits wants a job to be done with the given access.
func (g *rig) admits(a Access) {
	g.Helper()
	g.Access = a
	defer g.worker(1, double)()
	r := g.open("a")
	g.doubles(r, numbers(1), nil)
	if r.Close(true); g.heard(secret) {
		g.Errorf("it said %q", g.all())
	}
}

func refuses(t *testing.T, a Access, want string) {
	t.Helper()
	_, err := Open(t.Context(), Options{Access: a}, Run{})
	if text := fmt.Sprint(err); !strings.Contains(text, want) || strings.Contains(text, secret) || strings.Contains(text, "\n") {
		t.Errorf("got %q, want %q", text, want)
	}
}

func with(userinfo, url string) string { return strings.Replace(url, "//", "//"+userinfo+"@", 1) }

func TestPassword(t *testing.T) {
	g := newRig(t, "--user", "ann", "--pass", secret+"/@")
	url := g.Server.URL
	g.admits(Access{URL: url, User: "ann", Password: secret + "/@"})
	g.admits(Access{URL: with("ann:"+secret+"%2F%40", url), Token: "another"})
	refuses(t, Access{URL: with("ann:"+secret, url)}, "refused the credentials")
	refuses(t, Access{URL: url}, "refused the credentials")
}

func TestToken(t *testing.T) {
	g := newRig(t, "--auth", secret)
	g.admits(Access{URL: g.Server.URL, Token: secret})
	g.admits(Access{URL: with(secret, g.Server.URL)})
	refuses(t, Access{URL: g.Server.URL, Token: secret + "x"}, "refused the credentials")
}

func TestNKey(t *testing.T) {
	user := must(nkeys.CreateUser())
	g := newRig(t, "-c", file(t, "authorization { users = [{nkey: %s}] }", must(user.PublicKey())))
	seed := file(t, "%s\r\n", must(user.Seed()))
	g.admits(Access{URL: g.Server.URL, NKey: seed})
	g.admits(Access{URL: g.Server.URL, NKey: resaved(t, seed)})
	refuses(t, Access{URL: g.Server.URL, Creds: seed}, "a seed alone goes in --cluster-nkey")
	refuses(t, Access{URL: g.Server.URL, NKey: file(t, secret)}, "holds something else")
	refuses(t, Access{URL: g.Server.URL, NKey: secret}, "cannot be read")
}

// token signs a NATS JWT.
func token(issuer, subject nkeys.KeyPair, claims map[string]any) string {
	encode := base64.RawURLEncoding.EncodeToString
	claims["version"] = 2
	text := encode([]byte(`{"typ":"JWT","alg":"ed25519-nkey"}`)) + "." +
		encode(must(json.Marshal(map[string]any{"iss": must(issuer.PublicKey()), "sub": must(subject.PublicKey()), "iat": time.Now().Unix(), "nats": claims})))
	return text + "." + encode(must(issuer.Sign([]byte(text))))
}

func TestCredentialsFile(t *testing.T) {
	operator, system, account, user := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateAccount()), must(nkeys.CreateUser())
	limits := map[string]any{"subs": -1, "data": -1, "payload": -1, "conn": -1, "wildcards": true, "imports": -1, "exports": -1, "disk_storage": -1, "streams": -1, "consumer": -1}
	g := newRig(t, "-c", file(t, "operator: %q\nsystem_account: %[2]s\nresolver: MEMORY\nresolver_preload: {%[2]s: %[3]q, %[4]s: %[5]q}",
		token(operator, operator, map[string]any{"type": "operator"}),
		must(system.PublicKey()), token(operator, system, map[string]any{"type": "account"}),
		must(account.PublicKey()), token(operator, account, map[string]any{"type": "account", "limits": limits})))
	creds := file(t,
		"-----BEGIN NATS USER JWT-----\n%s\n------END NATS USER JWT------\n\n-----BEGIN USER NKEY SEED-----\n%s\n------END USER NKEY SEED------\n",
		token(account, user, map[string]any{"type": "user", "subs": -1, "data": -1, "payload": -1}), must(user.Seed()))
	g.admits(Access{URL: g.Server.URL, Creds: creds})
	g.admits(Access{URL: g.Server.URL, Creds: resaved(t, creds)})
	refuses(t, Access{URL: g.Server.URL, Creds: secret}, "cannot be read")
	refuses(t, Access{URL: g.Server.URL, Creds: file(t, secret)}, "holds something else")
}

func TestTLSWithClientCertificates(t *testing.T) {
	private := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	self := &x509.Certificate{
		NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{{127, 0, 0, 1}}, IsCA: true, BasicConstraintsValid: true,
		KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
	}
	self.Subject.CommonName = "formic test"
	cert := file(t, "%s", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, self, self, private.Public(), private))}))
	key := file(t, "%s", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))}))
	g := newRig(t, "--tlsverify", "--tlscert", cert, "--tlskey", key, "--tlscacert", cert)
	url := strings.Replace(g.Server.URL, "nats:", "tls:", 1)
	g.admits(Access{URL: url, CA: cert, Cert: cert, Key: key})
	g.admits(Access{URL: url, CA: resaved(t, cert), Cert: resaved(t, cert), Key: resaved(t, key)})
	refuses(t, Access{URL: url}, "--cluster-ca")
	refuses(t, Access{URL: url, CA: cert}, url)
	refuses(t, Access{URL: url, CA: key}, "holds something else")
}

func TestFilesThatWillNotDo(t *testing.T) {
	some := file(t, secret)
	for path, want := range map[string]string{
		filepath.Join(t.TempDir(), secret): "cannot be read",
		t.TempDir():                        "cannot be read",
		file(t, ""):                        "is empty",
		file(t, "\ufeff\r\n"):              "is empty",
		file(t, "%s", make([]byte, mostCredentialBytes+1)): "larger than 4 MiB",
		some: "holds something else",
	} {
		for _, a := range []Access{{Creds: path}, {NKey: path}, {CA: path}, {Cert: path}, {Cert: some, Key: path}} {
			if _, err := a.options(); !strings.Contains(fmt.Sprint(err), want) || strings.Contains(fmt.Sprint(err), secret) {
				t.Errorf("%+v: got %v, want %q", a, err, want)
			}
		}
	}
}

func TestServersThatWillNotDo(t *testing.T) {
	t.Parallel()
	plain := natstest.Run(t)
	refuses(t, Access{URL: plain.URL}, "start nats-server with -js")
	refuses(t, Access{URL: strings.Replace(plain.URL, "nats:", "tls:", 1)}, "offers no TLS")
	plain.Kill()
	refuses(t, Access{URL: with("ann:"+secret, plain.URL)}, "no NATS server answers at "+plain.URL)
}

func TestFullServerIsReported(t *testing.T) {
	g := newRig(t, "-c", file(t, "accounts: {A: {jetstream: {max_file: 100KB}, users: [{user: a, password: b}]}}\nno_auth_user: a"))
	err := g.open("a").Run(t.Context(), task(double), func(yield func([]byte) bool) { yield(make([]byte, 200_000)) }, ignore)
	if !strings.Contains(fmt.Sprint(err), "cannot hold the run") {
		t.Error(err)
	}
}

func FuzzAddressHidesThePassword(f *testing.F) {
	for _, signs := range []string{"", "/", "@", ",", "#", "?", "%", " ", ":", "12/", "12,", "12#", "@a,"} {
		f.Add(signs, signs)
	}
	f.Fuzz(func(t *testing.T, before, after string) {
		if strings.Contains(before+after, "://") {
			t.Skip("that is a list of addresses")
		}
		a, err := Access{URL: "nats://ann:" + before + secret + after + "@127.0.0.1:1"}.split()
		if err == nil && a.URL != "nats://127.0.0.1:1" || strings.Contains(fmt.Sprint(err), secret) {
			t.Errorf("got %q, %v", a.URL, err)
		}
	})
}

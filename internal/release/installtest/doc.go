// Package installtest makes a trial release of the checkout, installs it in each way that
// users can, and compares its builds for other systems with this one's.
//
// The tests need Linux on x86-64 and the tag install: run make test-install.
package installtest

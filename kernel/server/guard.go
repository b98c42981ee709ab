package server

import (
	"crypto/rand"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// ServeHTTP refuses requests from other sites before anything else sees them.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
	// Whatever the API returns is inert in a browser. The page sets its own policy.
	header.Set("Content-Security-Policy", "sandbox; default-src 'none'")
	endpoint(func(w http.ResponseWriter, r *http.Request) error {
		if !s.knowsHost(r.Host) {
			return refuse(http.StatusForbidden, "this server is not called %q: --allow-host adds a name", r.Host)
		}
		if origin := r.Header.Get("Origin"); origin != "" && !s.trustsOrigin(origin, r.Host) {
			return refuse(http.StatusForbidden, "pages from %q may not use this server: --allow-origin adds a site", origin)
		}
		s.routes.ServeHTTP(w, r)
		return nil
	}).ServeHTTP(w, r)
}

// knowsHost stops DNS rebinding, in which another site's name comes to mean this machine.
func (s *Server) knowsHost(hostAndPort string) bool {
	name := (&url.URL{Host: hostAndPort}).Hostname()
	if address, err := netip.ParseAddr(name); err == nil && address.IsLoopback() {
		return true
	}
	return strings.EqualFold(name, "localhost") ||
		slices.ContainsFunc(s.options.Hosts, func(known string) bool { return strings.EqualFold(known, name) })
}

func (s *Server) trustsOrigin(origin, host string) bool {
	return origin == "http://"+host || origin == "https://"+host || slices.Contains(s.options.Origins, origin)
}

// requireToken takes no cookie: a browser would send it to every other port on
// this machine, and on behalf of any page.
func (s *Server) requireToken(next endpoint) endpoint {
	return func(w http.ResponseWriter, r *http.Request) error {
		given := r.URL.Query().Get("token")
		scheme, credentials, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if strings.EqualFold(scheme, "token") || strings.EqualFold(scheme, "bearer") {
			given = strings.TrimSpace(credentials)
		}
		if !sameSecret(given, s.options.Token) {
			return refuse(http.StatusForbidden, "the token is missing or wrong: use the address that `warplab serve` printed")
		}
		return next(w, r)
	}
}

func sameSecret(given, want string) bool {
	return want != "" && subtle.ConstantTimeCompare([]byte(given), []byte(want)) == 1
}

// NewLaunchCode returns a code that the page can trade for the token, once. A
// browser is started with this, since other users can read its command line.
func (s *Server) NewLaunchCode() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.launchCode = rand.Text()
	return s.launchCode
}

func (s *Server) redeemLaunchCode(w http.ResponseWriter, r *http.Request) error {
	var ask struct{ Code string }
	if err := readBody(w, r, maxBody, &ask); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !sameSecret(ask.Code, s.launchCode) {
		return refuse(http.StatusForbidden, "that address has been used: open the one that `warplab serve` printed")
	}
	s.launchCode = ""
	return respond(w, http.StatusOK, object{"token": s.options.Token})
}

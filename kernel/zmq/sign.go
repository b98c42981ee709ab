package zmq

import (
	"crypto/hmac"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"slices"

	"warplab/kernel"
)

// delimiter separates a message's routing frames from its signature, header,
// parent header, metadata and content.
const delimiter = "<IDS|MSG>"

// signer signs and checks messages. An empty key turns that off, as in Jupyter.
type signer struct {
	hash func() hash.Hash
	key  []byte
}

func newSigner(scheme, key string) (signer, error) {
	switch scheme {
	case "hmac-sha256":
		return signer{sha256.New, []byte(key)}, nil
	case "hmac-sha512":
		return signer{sha512.New, []byte(key)}, nil
	}
	return signer{}, fmt.Errorf("signature scheme %q is not supported: use hmac-sha256 or hmac-sha512", scheme)
}

func (s signer) sign(parts [][]byte) []byte {
	if len(s.key) == 0 {
		return nil
	}
	mac := hmac.New(s.hash, s.key)
	for _, part := range parts {
		mac.Write(part)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

func (s signer) encode(route [][]byte, message kernel.Message) []byte {
	// Headers hold only strings, which always marshal.
	header, _ := message.Header.MarshalJSON()
	parent, _ := message.Parent.MarshalJSON()
	parts := [][]byte{header, parent, []byte("{}"), message.Content}
	return pack(slices.Concat(route, [][]byte{[]byte(delimiter), s.sign(parts)}, parts))
}

func (s signer) decode(frames [][]byte) (route [][]byte, message kernel.Message, err error) {
	at := slices.IndexFunc(frames, func(frame []byte) bool { return string(frame) == delimiter })
	if at < 0 || len(frames) < at+6 {
		return nil, message, errors.New("it lacks some of a Jupyter message's frames")
	}
	signature, parts := frames[at+1], frames[at+2:at+6]
	if len(s.key) > 0 && !hmac.Equal(signature, s.sign(parts)) {
		return nil, message, errors.New("its signature is wrong")
	}
	if err := json.Unmarshal(parts[0], &message.Header); err != nil {
		return nil, message, fmt.Errorf("its header is malformed: %w", err)
	}
	message.Content = parts[3]
	return frames[:at], message, nil
}

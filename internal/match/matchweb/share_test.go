package matchweb

import "testing"

func TestOneAddressCannotHoldAllPlaces(t *testing.T) {
	places := newShare(1)
	release := places.take("here")
	if places.take("here") != nil || places.take("there") == nil {
		t.Fatal("the bound is not by address")
	}
	if release(); places.take("here") == nil {
		t.Error("a place that was given back stays taken")
	}
}

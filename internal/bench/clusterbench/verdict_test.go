package clusterbench

import "testing"

func TestEachBenchCanFail(t *testing.T) {
	for _, bench := range []struct{ sound, broken interface{ Err() error } }{
		{&FailoverResult{OrdersAcknowledged: 100, OrdersRefused: 5}, &FailoverResult{OrdersAcknowledged: 100, OrdersRefused: 50}},
		{&TakeoverResult{}, &TakeoverResult{ElectionMoves: 1}},
		{LongMatch{Bytes: 9, MaxBytes: 10}, LongMatch{Bytes: 10, MaxBytes: 10}},
	} {
		if bench.sound.Err() != nil || bench.broken.Err() == nil {
			t.Errorf("%T: %v for a sound run, %v for a broken one", bench.sound, bench.sound.Err(), bench.broken.Err())
		}
	}
}

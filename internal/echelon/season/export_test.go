package season

import "testing"

// ChangeFormulas alters the staff's choices, points and money, and so the invitations, until the test ends.
func ChangeFormulas(t *testing.T) {
	weights, points, travel := terrainWeights, divisionPoints, travelPerRiderDay
	t.Cleanup(func() { terrainWeights, divisionPoints, travelPerRiderDay = weights, points, travel })
	for i := range terrainWeights {
		terrainWeights[i] = 1
	}
	for i := range divisionPoints {
		divisionPoints[i], travelPerRiderDay[i] = 7, 7
	}
}

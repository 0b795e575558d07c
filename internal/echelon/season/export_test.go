package season

import "testing"

// ChangeFormulas alters racing, fatigue, the staff's choices, points and money, and so the invitations, until the test ends.
func ChangeFormulas(t *testing.T) {
	terrains, points, travel := terrainRules, divisionPoints, travelPerRiderDay
	t.Cleanup(func() { terrainRules, divisionPoints, travelPerRiderDay = terrains, points, travel })
	for i := range terrainRules {
		terrainRules[i] = terrainRule{luck: 300, secondsPerPoint: 1, fatigue: 1, weight: 1}
	}
	for i := range divisionPoints {
		divisionPoints[i], travelPerRiderDay[i] = 7, 7
	}
}

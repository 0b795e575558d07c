// Generated from rts/kind_table.go by: go test ./rts -run TableOfKinds -update

// biome-ignore format: one line for each kind
export const KINDS = {
  worker: { class: "unit", maker: "town_hall", weapon: "hand", abilities: ["works"] },
  melee: { class: "unit", maker: "barracks", weapon: "hand", abilities: [] },
  ranged: { class: "unit", maker: "barracks", weapon: "missile", abilities: [] },
  town_hall: { class: "building", maker: "worker", weapon: "none", abilities: ["takesLoads","keepsSideIn","rallies"] },
  farm: { class: "building", maker: "worker", weapon: "none", abilities: ["paysFood"] },
  energy: { class: "building", maker: "worker", weapon: "none", abilities: ["paysEnergy"] },
  barracks: { class: "building", maker: "worker", weapon: "none", abilities: ["rallies"] },
  tower: { class: "building", maker: "worker", weapon: "missile", abilities: [] },
  monument: { class: "building", maker: "worker", weapon: "none", abilities: ["winsByStanding"] },
  spades: { class: "research", maker: "energy", weapon: "none", abilities: [] },
  carts: { class: "research", maker: "energy", weapon: "none", abilities: [] },
  masonry: { class: "research", maker: "energy", weapon: "none", abilities: [] },
  boots: { class: "research", maker: "energy", weapon: "none", abilities: [] },
  plating: { class: "research", maker: "energy", weapon: "none", abilities: [] },
  gate: { class: "building", maker: "worker", weapon: "none", abilities: ["spans"] },
  catapult: { class: "unit", maker: "barracks", weapon: "stone", abilities: [] },
} as const;

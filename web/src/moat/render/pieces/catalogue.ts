import { isUnit, type PieceKind, type Race } from "../../view.ts";
import { FOOTPRINTS, heightOf } from "../dimensions.ts";
import { CATAPULT_SCALE, CATAPULTS } from "./catapults.ts";
import { DEMON_BUILDINGS } from "./demons.ts";
import { DWARF_BUILDINGS } from "./dwarves.ts";
import { ELF_BUILDINGS } from "./elves.ts";
import { HUMAN_BUILDINGS } from "./humans.ts";
import type { Kit } from "./kit.ts";
import { scaffolding } from "./masonry.ts";
import { buildUnit } from "./units.ts";

const BUILDINGS = { humans: HUMAN_BUILDINGS, elves: ELF_BUILDINGS, dwarves: DWARF_BUILDINGS, demons: DEMON_BUILDINGS };

export function buildPiece(kit: Kit, kind: PieceKind, race: Race): void {
  if (kind === "catapult") kit.with({ scale: CATAPULT_SCALE }, () => CATAPULTS[race](kit));
  else if (isUnit(kind)) buildUnit(kit, kind, race);
  else {
    BUILDINGS[race][kind](kit);
    scaffolding(kit, FOOTPRINTS[kind], heightOf(kind, race) * 0.45);
  }
}

import { recallJSON, remember } from "../ui/storage.ts";
import { hasAbility } from "./catalogue.ts";
import { centreOf } from "./controls/aim.ts";
import { lookAtPieces, ownPieces } from "./controls/shortcuts.ts";
import type { Game } from "./game.ts";

/** Opens on the place that a link names, or where the camera was before a reload, or at home. */
export function rememberViewpoint(game: Game, x: number | undefined, y: number | undefined): void {
  const { camera, world, link } = game;
  const key = `moat.viewpoint.${link.target.id}`;
  const lookAtHome = () => {
    const pieces = ownPieces(game);
    const hall = pieces.find((piece) => hasAbility(piece.kind, "keepsSideIn"));
    if (hall) game.lookAt(hall);
    else if (pieces.length > 0) lookAtPieces(game, pieces);
    else game.lookAt(centreOf(world.opening.home));
  };
  lookAtHome();
  const saved = recallJSON<{ x: number; y: number; distance: number }>(key, "sessionStorage");
  if (saved) game.lookAt(saved);
  camera.distance = saved?.distance ?? camera.distance;
  addEventListener("pagehide", () =>
    remember(key, JSON.stringify({ x: camera.x, y: camera.y, distance: camera.distance }), "sessionStorage"),
  );
  if (x !== undefined && y !== undefined) game.lookAt({ x, y });
  // A live match moves on, so a reload must not go back to that place.
  if (link.role === "player") history.replaceState(history.state, "", location.pathname);

  game.on("view", (view) => {
    if (view.opening && !world.ground.explored[world.ground.index(camera.x, camera.y)] && link.role !== "player")
      lookAtHome();
  });
}

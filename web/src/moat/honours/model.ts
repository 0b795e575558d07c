import type { Schemas } from "../../api/routes.ts";

export type History = Schemas["results.History"];
export type Honour = Schemas["honours.Honour"];
export type MatchResult = Schemas["results.MatchResult"];
export type PastMatch = Schemas["results.PastMatch"];
export type Profile = Schemas["results.Profile"];
export type RatingChange = Schemas["results.RatingChange"];
export type SeatResult = Schemas["results.SeatResult"];
export type Style = Schemas["honours.Style"];
export type Tally = Schemas["results.Tally"];

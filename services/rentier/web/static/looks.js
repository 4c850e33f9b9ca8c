// Chooses how an edition's pieces are drawn. An edition has at most one of these mechanics.

import { districts } from "./districts.js";
import { houses } from "./houses.js";
import { sides } from "./sides.js";
import { towers } from "./towers.js";

const OF_MECHANIC = { towers, sides, districts };

/** houses.js says what each of its functions draws. */
export const lookOf = (edition) => Object.assign({}, houses, ...edition.mechanics.map((name) => OF_MECHANIC[name]));

import { deadEnd } from "./site.js";

deadEnd("Not found", "There is no page at this address.");

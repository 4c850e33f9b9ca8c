// Any address that leads nowhere.

import { showError } from "./site.js";

showError("Not found", "There is no page at this address.");

import { start } from "./app.js";
import { hasOldKeys } from "./phone/storage.js";
import { serverBackend } from "./server/backend.js";
import { keepCopy, notes } from "./server/copy.js";

if (hasOldKeys()) (await import("./phone/upgrade.js")).upgradeStorage();
await keepCopy();
await start(serverBackend);
if (notes.get("ticket")) (await import("./server/moving-out.js")).awaitMove();

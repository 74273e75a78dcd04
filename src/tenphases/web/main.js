import { start } from "./app.js";
import { takeOperatorSecret } from "./operator/secret.js";
import { hasOldKeys } from "./phone/storage.js";
import { serverBackend } from "./server/backend.js";
import { keepCopy, notes } from "./server/copy.js";

if (hasOldKeys()) (await import("./phone/upgrade.js")).upgradeStorage();
const isOperator = takeOperatorSecret();
await keepCopy();
await start(serverBackend);
if (isOperator) serverBackend.operator = (await import("./operator/operator.js")).operator;
// Whoever came by the tunnel itself is cut off by a new link, and cannot be told of it.
if (document.querySelector('meta[name="tunnel"]') && !serverBackend.hasTunnel)
  (await import("./server/tunnel.js")).watchTunnel();
if (notes.get("ticket")) (await import("./server/moving-out.js")).awaitMove();

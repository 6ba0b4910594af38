// PyScript, bundled apart from the shell. It also takes this module as its `interpreter`.

import { hooks } from "@pyscript/core/js";

hooks.worker.onBeforeRunAsync.clear(); // It would need `unsafe-eval`, and we run no workers.

export const loadPyodide = () => pyrules.interpreter();

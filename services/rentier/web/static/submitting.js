// The form that sends an entrant's bot: a Python file, a zip archive or a folder.

import { Refusal } from "./api.js";
import { field, fill, h } from "./dom.js";
import { form, tell } from "./site.js";
import { counted, figure } from "./words.js";
import { zipOf } from "./zip.js";

const megabytes = (bytes) => `${figure(bytes / 2 ** 20)} MB`;

function require(isMet, error) {
  if (!isMet) throw new Refusal({ error });
}

/** What is no part of the bot, such as .git, .env or a virtual environment, never leaves this computer. */
async function packed(chosen, limits) {
  const all = chosen.map((file) => [file.webkitRelativePath.replace(/^[^/]*\//, ""), file]);
  const environments = all.flatMap(([path]) => (path.endsWith("/pyvenv.cfg") ? [path.slice(0, -"pyvenv.cfg".length)] : []));
  const isKept = ([path]) => !path.split("/").some((part) => limits.left_out.includes(part)) && !environments.some((folder) => path.startsWith(folder));
  const files = all.filter(isKept).sort(([one], [other]) => (one < other ? -1 : 1));
  require(files.length <= limits.files, `The folder has ${counted(files.length, "file")}, and a submission may have ${figure(limits.files)}.`);
  const size = files.reduce((sum, [, file]) => sum + file.size, 0);
  require(size <= limits.unpacked_bytes, `The folder's files come to ${megabytes(size)}, and a submission's may come to ${megabytes(limits.unpacked_bytes)}.`);
  return new File([await zipOf(files)], "bot.zip");
}

export function submitter(ladder) {
  const [api, left] = [ladder.entrant, h("p.muted.small")];
  const empty = () => (file.value = folder.value = "");
  // Both are emptied first, so that only one thing is chosen, and a file that has been mended can be chosen again.
  const file = h("input", { type: "file", accept: ".py,.zip", onclick: empty, onchange: () => (folder.value = "") });
  const folder = h("input", { type: "file", webkitdirectory: true, onclick: empty, onchange: () => (file.value = "") });
  const read = async (limits) => {
    const chosen = file.files[0] ?? (await packed([...folder.files], limits));
    require(chosen.size <= limits.bytes, `That is ${megabytes(chosen.size)}, and a submission may have ${megabytes(limits.bytes)}.`);
    return [chosen.name, await chosen.arrayBuffer()];
  };
  const send = async () => {
    require(file.files.length + folder.files.length > 0, "Choose a file or a folder first.");
    const [name, content] = await read((await api.json("/api/ladder-defaults")).submission).catch((error) => {
      // A browser refuses to read a file that has been saved again since it was chosen.
      throw error instanceof Refusal ? error : new Refusal({ error: "A file could not be read, or has changed. Choose it again." });
    });
    const { version } = await api.json(`/api/ladders/${ladder.id}/submissions?${new URLSearchParams({ name })}`, content);
    empty();
    tell(version.state === "pending" ? `Submission ${version.submission} is in.` : `That is the code of submission ${version.submission}.`);
    await ladder.look();
  };
  const sending = form(
    send,
    field("A Python file or a zip", file, "A Python file defines one Bot. Other languages need a manifest."),
    field("Or a folder", folder),
    h(".row", h("button.primary", "Submit")),
  );
  const show = (count) => {
    sending.hidden = !ladder.isOpen;
    const quota = count ? `You may make ${counted(count, "more submission")} just now.` : "You have used up the quota. Each submission counts for 24 hours.";
    fill(left, ladder.isOpen ? `${quota} Only you and the directors can read your code and its output.` : "Submissions have ended.");
  };
  return { element: [sending, left], show };
}

/** The transport of the installed app: a POST, answered by lines of JSON. */
import type { Transport } from "./protocol";

export const toServer: Transport = async (name, request, signal, hear) => {
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
    signal,
  });
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop()!;
    for (const line of lines) hear(JSON.parse(line));
  }
};

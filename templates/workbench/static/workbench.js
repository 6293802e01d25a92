"use strict";

// Selecting text in an exhibit fills in the words of the form beside it.
const exhibit = document.querySelector(".sentences");
if (exhibit) {
  document.addEventListener("selectionchange", () => {
    const selection = getSelection();
    if (!selection.isCollapsed && exhibit.contains(selection.anchorNode) && exhibit.contains(selection.focusNode)) {
      document.getElementById("words").value = selection.toString().trim();
    }
  });
}

// A running job's steps are fetched until it ends.
const job = document.querySelector("[data-job]");
if (job) {
  const timer = setInterval(async () => {
    const state = await (await fetch(job.dataset.job)).json();
    job.textContent = state.steps.join("\n");
    if (!state.running) {
      clearInterval(timer);
      location.reload();
    }
  }, 400);
}

// The court's fields are saved as they are typed, one request at a time, each naming the version it builds on.
const court = document.querySelector("form[data-autosave]");
if (court) {
  const status = document.getElementById("saved");
  const unsaved = new Set();
  let sending = false;
  const save = async () => {
    if (sending || !unsaved.size) return;
    const [field] = unsaved;
    const value = field.value;
    const body = new URLSearchParams({ version: court.elements.version.value, [field.name]: value });
    sending = true;
    try {
      const request = { method: "POST", body, headers: { Accept: "application/json" } };
      const reply = await (await fetch(court.action, request)).json();
      const [problem] = Object.values(reply.errors);
      document.getElementById(`${field.name}-error`).textContent = reply.errors.form
        ? "The case file was changed elsewhere, so this is not saved. Copy your text, then reload the page."
        : problem || "";
      document.getElementById("checklist").innerHTML = reply.checklist;
      if (reply.version) court.elements.version.value = reply.version;
      if (field.value === value) unsaved.delete(field);
      status.textContent = court.querySelector(".error:not(:empty)") ? "Not all saved." : "Saved.";
      setTimeout(save);
    } catch {
      status.textContent = "Not saved: the workbench is not answering. Keep this page open, or copy your text.";
    }
    sending = false;
  };
  court.addEventListener("input", (event) => {
    unsaved.add(event.target);
    status.textContent = "Saving…";
    save();
  });
  court.addEventListener("submit", (event) => {
    event.preventDefault();
    save();
  });
  addEventListener("beforeunload", (event) => {
    if (unsaved.size || court.querySelector(".error:not(:empty)")) event.preventDefault();
  });
}

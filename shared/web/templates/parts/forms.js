{
  // Nothing typed is lost without a question. Safari on a phone ignores beforeunload, so links and
  // buttons ask for themselves.
  const differs = field =>
    field.options ? !field.selectedOptions[0]?.defaultSelected && (field.selectedIndex > 0 || [...field.options].some(each => each.defaultSelected))
    : /checkbox|radio/.test(field.type) ? field.checked !== field.defaultChecked
    : field.matches("input, textarea") && field.value !== field.defaultValue;
  const unsaved = but => [...document.querySelectorAll("form[method=post]")].some(
    form => form !== but && ("unsaved" in form.dataset || [...form.elements].some(differs)));
  let isLeaving = false;
  const leave = (event, but) => {
    isLeaving ||= !unsaved(but) || confirm("What you have changed on this page is not saved. Leave it?");
    if (!isLeaving) event.preventDefault();
  };
  addEventListener("click", event => {
    // A quick answer can put another button, such as the next item's, under a double tap's second half.
    const isSecond = event.detail > 1 || (event.pointerType === "touch" && event.timeStamp < 600);
    if (isSecond && document.querySelector(".toast") && event.target.closest("button")) event.preventDefault();
    const link = event.target.closest("a[href]:not([href^='#'], [href^='mailto:'], [target])");
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) leave(event);
  });
  addEventListener("submit", event => {
    const form = event.target;
    if (form.method === "dialog" || event.submitter?.formTarget) return;
    leave(event, "resends" in form.dataset ? document.querySelector("[data-unsaved]") : form);
  });
  addEventListener("beforeunload", event => !isLeaving && unsaved() && event.preventDefault());
  for (const name of ["input", "pageshow"]) addEventListener(name, () => isLeaving = false);
  // Undo comes back to where the change was made.
  for (const form of document.querySelectorAll(".toast form[action]")) form.attributes.action.value += location.hash;
  addEventListener("pageshow", event => {
    document.querySelector("[aria-invalid]")?.scrollIntoView({block: "center"});
    // What Back brings may no longer be true.
    const isBack = event.persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
    if (isBack) document.querySelector(".toast:has([role=status])")?.close();
  });
}

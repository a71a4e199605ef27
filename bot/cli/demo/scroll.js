// Added to simcord's page, which loses its place when a picture loads or the viewer changes.
{
  const chat = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");

  // Opening a menu draws its message again. Hold the picture's room until it is back, or the
  // menu is pushed out of sight and closes.
  const PICTURES = ".component-gallery, .message-attachments";
  const holdRoom = (gallery) => {
    const { style } = gallery.closest(".channel-message");
    style.removeProperty("--room");
    style.setProperty("--room", `${gallery.getBoundingClientRect().height}px`);
  };
  messages.addEventListener("load", ({ target }) => {
    const gallery = target.closest(PICTURES);
    if (gallery) holdRoom(gallery);
  }, true);
  addEventListener("resize", () => messages.querySelectorAll(PICTURES).forEach(holdRoom));

  // Keep to the newest message, as a chat does, until the person scrolls up.
  let following = true;
  const follow = () => { following = true; };
  const letGo = () => { following = false; };

  chat.addEventListener("wheel", (event) => event.deltaY < 0 && letGo(), { passive: true });
  chat.addEventListener("touchmove", letGo, { passive: true });
  chat.addEventListener("pointerdown", (event) => event.target === chat && letGo());
  chat.addEventListener("scrollend", () => {
    if (chat.scrollHeight - chat.scrollTop - chat.clientHeight < 2) follow();
  });
  chat.addEventListener("click", (event) => {
    if (event.target.closest(".component-button, .select-option")) follow();
  }, true);
  document.querySelector(".channel-header").addEventListener("click", follow);
  document.getElementById("viewer-picker").addEventListener("change", follow);
  document.getElementById("channel-composer").addEventListener("input", follow);

  // Set twice: the page corrects its own position a frame after each change.
  const keepUp = () => { if (following) chat.scrollTop = chat.scrollHeight; };
  new ResizeObserver(() => {
    keepUp();
    requestAnimationFrame(keepUp);
  }).observe(messages);
}

// Added to simcord's page: buttons that move the demo's clock. They are no part of the bot.
{
  const ask = (seconds) => request("/api/action", "POST", { kind: "clock", seconds });
  const buttons = document.createElement("fieldset");
  buttons.id = "demo-clock";

  // The buttons come back only once the page shows what happened meanwhile.
  const letPass = async (seconds) => {
    buttons.disabled = true;
    try {
      await ask(seconds);
      const snapshot = await request("/api/state", "GET", undefined, state.contextId);
      // Every message is drawn again, or an unchanged one would still say "in 23 hours".
      await installSnapshot(snapshot, true);
    } finally {
      buttons.disabled = false;
    }
  };

  const addButtons = async () => {
    for (const [seconds, label] of Object.entries(await ask(0))) {
      const button = buttons.appendChild(document.createElement("button"));
      button.textContent = label;
      button.addEventListener("click", () => letPass(Number(seconds)));
    }
    document.querySelector(".channel-header").append(buttons);
  };

  // The server answers only once the page has opened its session.
  const waiting = setInterval(() => {
    if (!window.simcordPreview?.ready) return;
    clearInterval(waiting);
    addButtons();
  }, 50);
}

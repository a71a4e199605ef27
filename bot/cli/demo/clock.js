// Added to simcord's page: buttons that move the demo's clock. They are no part of the bot.
{
  const ask = (seconds) => request("/api/action", "POST", { kind: "clock", seconds });
  const buttons = document.createElement("fieldset");
  buttons.id = "demo-clock";

  const addButtons = async () => {
    for (const [seconds, label] of Object.entries(await ask(0))) {
      const button = buttons.appendChild(document.createElement("button"));
      button.textContent = label;
      button.addEventListener("click", () => {
        buttons.disabled = true;
        ask(Number(seconds)).finally(() => { buttons.disabled = false; });
      });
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

/**
 * Add a blank video behind the page, where there is no wake lock to keep the screen on.
 * A page on home Wi-Fi gets no lock, but a browser stays awake for a large video that is playing.
 * @returns {{remove: () => void} | null}
 */
export function awakeVideo() {
  if ("wakeLock" in navigator) return null;
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 9 });
  const pen = canvas.getContext("2d");
  const video = Object.assign(document.createElement("video"), {
    className: "awake-video",
    ariaHidden: "true",
    muted: true,
    playsInline: true,
    srcObject: canvas.captureStream(),
  });
  document.body.append(video);
  // A stream has a frame only when its canvas is drawn on, and a hidden page pauses its video.
  const keepPlaying = () => {
    pen?.fillRect(0, 0, canvas.width, canvas.height);
    video.play().catch(() => {});
  };
  keepPlaying();
  const playing = setInterval(keepPlaying, 5000);
  return {
    remove() {
      clearInterval(playing);
      video.remove();
    },
  };
}

/**
 * Keep the screen on by playing a blank video behind the page, in a browser that has no wake lock.
 * A page on home Wi-Fi gets no lock, but a browser stays awake while a large video plays.
 * @returns {{remove: () => void} | null} A handle that removes the video, or null if the browser
 *   has a wake lock.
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

export function Harbour() {
  return (
    <svg
      viewBox="0 0 480 320"
      role="img"
      aria-label="A ferry in calm water"
      className="min-w-[420px] rounded-2xl bg-foam"
    >
      <circle cx="380" cy="84" r="36" className="fill-white" />
      <path d="M0 220q70-96 150-40t90 40z" className="fill-hairline" />
      <path d="M262 132h22v34h-22z" className="fill-buoy" />
      <path d="M214 162h104l14 34H204z" className="fill-white" />
      <path d="M226 172h14v12h-14zm28 0h14v12h-14zm28 0h14v12h-14zM176 194h192l-26 34H192z" className="fill-ink" />
      <path d="M0 220h480v100H0z" className="fill-primary" />
      <path d="M0 276q60-20 120 0t120 0 120 0 120 0v44H0z" className="fill-primary-hover" />
    </svg>
  );
}

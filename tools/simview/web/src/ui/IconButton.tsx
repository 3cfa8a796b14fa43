const paths = {
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M8.5 6v12M15.5 6v12",
  start: "M7 6v12M18 6.5v11L10 12z",
  back: "M14 7l-5 5 5 5",
  forward: "M10 7l5 5-5 5",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  fit: "M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4",
  close: "M7 7l10 10M17 7L7 17",
  open: "M4 18V6h6l2 2.5h8V18z",
  theme: "M19 14.5A7.5 7.5 0 0 1 9.5 5a7.5 7.5 0 1 0 9.5 9.5z",
};

interface Props {
  icon: keyof typeof paths;
  label: string;
  onClick: () => void;
  className?: string;
}

export function IconButton({ icon, label, onClick, className = "" }: Props) {
  return (
    <button type="button" className={`icon ${className}`} aria-label={label} title={label} onClick={onClick}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={paths[icon]} />
      </svg>
    </button>
  );
}

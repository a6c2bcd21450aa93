export function Button(props) {
  return (
    <button
      type="button"
      data-design="button-primary"
      className="cursor-pointer rounded-lg bg-primary px-7 py-3 font-semibold text-white transition-colors duration-500 ease-[ease-out] hover:bg-primary-hover"
      {...props}
    />
  );
}

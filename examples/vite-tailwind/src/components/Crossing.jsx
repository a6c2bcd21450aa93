export function Crossing({ to, time, about, isNext }) {
  return (
    <article
      data-design="card"
      className="grid justify-items-start gap-3 rounded-xl border border-hairline bg-white p-6"
    >
      <span className={`tag ${isNext ? 'bg-buoy' : 'bg-foam'}`}>{time}</span>
      <h3 className="text-xl font-semibold">{to}</h3>
      <p className="text-gray-500">{about}</p>
    </article>
  );
}

import type { Design } from '../../model/design.js';
import { parseColor } from '../../values/color.js';
import { oklab } from '../../values/culori.js';
import type { Fact } from '../interpret/fact.js';
import { readFacts } from '../interpret/facts.js';
import { resolveReferences } from '../interpret/references.js';
import { assignThemes, defaultTheme } from '../interpret/themes.js';
import { isData, type Reading, type Statement, type Warning } from '../statement.js';
import { roleOfName } from '../words/roles.js';
import { readAccessibility } from './accessibility.js';
import { collectComponents } from './components.js';
import { settleConflicts } from './conflicts.js';
import { collectEffectBans } from './effects.js';
import { readColumnRules, readLayout, readTypeRatio } from './layout.js';
import { collectMentions } from './mentions.js';
import { readMotion } from './motion.js';
import { ownerOf } from './owner.js';
import { collectParts } from './parts.js';
import { collectRoles } from './roles.js';
import { collectUnenforced, contradictsRole, settleBans } from './rules.js';
import { isScaleSetting, readScaleSettings, settleScales } from './scales.js';
import { toSentences } from './sentences.js';
import { withoutDrifted, withoutRestated } from './supplied.js';
import { collectTextStyles } from './text-styles.js';
import { collectTokens } from './tokens.js';
import { readTokensOnly } from './tokens-only.js';

/** What some files say, as one design. `background` only lends its definitions to their references. */
export function assembleDesign(readings: Reading[], background: Statement[] = []): Omit<Design, 'name' | 'files'> {
  const warnings = readings.flatMap((reading) => reading.warnings);
  const everything = readings.flatMap((reading) => reading.statements);
  const written = everything.filter((statement) => !isScaleSetting(statement));
  const themed = withoutRestated(assignThemes(written));
  const statements = resolveReferences(themed, assignThemes(background), warnings);
  const { themes, facts: all } = settleThemes(
    statements.flatMap((statement) => readFacts(statement, statement.isSupplied ? [] : warnings)),
    () => defaultTheme([...written, ...themed]),
  );
  const { allowed, forbidden, isBanned, enforced } = settleBans(all);
  const inAnyMedium = withoutDrifted(settleConflicts(allowed, warnings));
  const facts = inAnyMedium.filter(({ medium }) => !medium);
  const stated = facts.filter(({ statement }) => !statement.isSupplied);
  const sentences = toSentences(statements.filter(({ isSupplied }) => !isSupplied));
  const typeRatio = readTypeRatio(sentences);

  const roles = collectRoles(facts);
  const textStyles = collectTextStyles(stated, statements);
  const components = collectComponents(stated, statements);
  const layout = readLayout(stated, sentences);
  const scales = {
    ...settleScales(inAnyMedium, textStyles, { layout, roles }),
    ...readScaleSettings(everything, warnings),
  };
  const tokens = collectTokens(inAnyMedium, scales, isBanned);
  const tokensOnly = readTokensOnly(statements);
  const checks = {
    roles,
    textStyles,
    ...(typeRatio && { typeRatio }),
    components,
    parts: collectParts(stated, textStyles, components, tokens),
    layout,
    motion: readMotion(stated, sentences),
    responsive: { columns: readColumnRules(sentences) },
    accessibility: readAccessibility(stated, sentences),
    effectBans: collectEffectBans(statements, tokens),
    ...(tokensOnly.length > 0 && { tokensOnly }),
  };
  const { motion, accessibility, responsive, effectBans } = checks;
  const phrases = [motion.reducedMotion, motion.animates?.[0], ...Object.values(accessibility), ...responsive.columns];
  const checked = new Set([
    ...[...phrases.flat(), ...effectBans, ...tokensOnly].map((phrase) => phrase?.source),
    ...[...enforced].map(({ source }) => source),
    ...facts.filter(({ statement, leads }) => leads && statement.label).map(({ statement }) => statement.source),
  ]);
  return {
    tokens,
    scales,
    mentions: collectMentions(all, statements),
    warnings: distinct(warnings),
    themes,
    ...checks,
    forbidden: forbidden.filter((ban) => !contradictsRole(ban, roles)),
    unenforced: collectUnenforced(written, ({ source }) => checked.has(source)),
  };
}

/** Where the colours of only one theme are given, that is the design's one look. */
function settleThemes(facts: Fact[], findDefault: () => string | undefined): { themes: string[]; facts: Fact[] } {
  const named = new Set(facts.flatMap(({ stated }) => stated.theme ?? []));
  // "#111. Dark: #eee" leaves the first theme unnamed.
  const twins = new Map(
    facts
      .filter(({ stated, statement, leads }) => leads && stated.theme && !statement.theme)
      .map(({ statement, stated }) => [statement, stated.theme]),
  );
  const completed = facts.map((fact) => {
    const other = fact.leads && !fact.stated.theme && twins.get(fact.statement);
    if (!other) return fact;
    const theme = other === 'dark' ? 'light' : 'dark';
    named.add(theme);
    return { ...fact, stated: { ...fact.stated, theme } };
  });
  if (named.size < 2) {
    for (const { stated } of facts) if (stated.theme) delete stated.theme;
    return { themes: [], facts };
  }
  const canvas = facts.find(
    ({ stated, statement }) => !stated.theme && !ownerOf(statement) && roleOfName(statement.label) === 'canvas',
  );
  const ground = parseColor(canvas?.stated.value ?? '');
  const first = findDefault() ?? (ground && (oklab(ground).l > 0.5 ? 'light' : 'dark'));
  const order = completed.flatMap(({ stated, statement }) =>
    stated.theme && (isData(statement) || statement.label) ? stated.theme : [],
  );
  return {
    themes: [...new Set([...(first && named.has(first) ? [first] : []), ...order, ...named])],
    facts: completed,
  };
}

function distinct(warnings: Warning[]): Warning[] {
  return [...new Map(warnings.map((warning) => [JSON.stringify(warning), warning])).values()];
}

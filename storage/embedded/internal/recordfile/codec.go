package recordfile

import (
	"sync"

	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	parquetzstd "github.com/parquet-go/parquet-go/compress/zstd"
	"github.com/parquet-go/parquet-go/encoding"

	"github.com/windhover-apm/windhover/storage"
)

// pageCodec is Parquet's Zstandard with a window the size of a page. The stock one holds 16 MiB for each encoder.
type pageCodec struct {
	parquetzstd.Codec
	encoder func() (*zstd.Encoder, error)
}

func newPageCodec() *pageCodec {
	return &pageCodec{encoder: sync.OnceValues(func() (*zstd.Encoder, error) {
		return zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(blockBytes),
			zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false), zstd.WithZeroFrames(true), zstd.WithAllLitEntropyCompression(true))
	})}
}

func (c *pageCodec) Encode(dst, src []byte) ([]byte, error) {
	encoder, err := c.encoder()
	if err != nil {
		return nil, err
	}
	return encoder.EncodeAll(src, dst[:0]), nil
}

func intEncoding() encoding.Encoding  { return &parquet.DeltaBinaryPacked }
func textEncoding() encoding.Encoding { return &parquet.Plain }

// parquetSchema leaves integers uncompressed, as their encoding packs them already.
func parquetSchema(name string, fields []storage.Column, codec *pageCodec) *parquet.Schema {
	group := parquet.Group{}
	for i, f := range fields {
		switch {
		case i == TimeField:
			group[f.Name] = parquet.Encoded(parquet.Timestamp(parquet.Millisecond), intEncoding())
		case i == BodyField:
			group[f.Name] = parquet.Compressed(parquet.Encoded(parquet.Leaf(parquet.ByteArrayType), textEncoding()), codec)
		case f.Type == storage.Int:
			group[f.Name] = parquet.Encoded(parquet.Int(64), intEncoding())
		default:
			group[f.Name] = parquet.Compressed(parquet.Encoded(parquet.String(), textEncoding()), codec)
		}
	}
	return parquet.NewSchema(name, group)
}

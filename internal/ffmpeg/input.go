package ffmpeg

// selfContained lists the formats that hold their own pictures and sound. Playlists
// (concat, hls, dash, sdp and their like) name other files and hosts, and ffmpeg knows
// one by its content, whatever it is called.
const selfContained = "" +
	// Films.
	"mov,matroska,avi,mpeg,mpegts,mpegvideo,flv,live_flv,asf,ogg,mxf,gxf,nut,dv,rm,wtv,swf,ivf,obu,av1," +
	"h261,h263,h264,hevc,vvc,m4v,vc1,dirac,dnxhd,mjpeg,mpjpeg,yuv4mpegpipe,gif,apng,jpegxl_anim,webp_anim," +
	"flic,bink,smk,roq,nsv,nuv,r3d,cine,ser,dhav," +
	// Pictures.
	"image2,ico,fits,bmp_pipe,dds_pipe,dpx_pipe,exr_pipe,gif_pipe,hdr_pipe,j2k_pipe,jpeg_pipe,jpegls_pipe," +
	"jpegxl_pipe,pam_pipe,pbm_pipe,pcx_pipe,pfm_pipe,pgm_pipe,png_pipe,ppm_pipe,psd_pipe,qoi_pipe,sgi_pipe," +
	"sunrast_pipe,tiff_pipe,webp_pipe,xbm_pipe,xpm_pipe,xwd_pipe," +
	"pgmyuv_pipe,pgx_pipe,phm_pipe,photocd_pipe,pictor_pipe,qdraw_pipe,gem_pipe,cri_pipe,vbn_pipe," +
	// ffmpeg gives an SVG no base address, so its links are not followed.
	"svg_pipe," +
	// Sound.
	"wav,w64,aiff,caf,au,flac,mp3,aac,loas,ac3,eac3,dts,dtshd,truehd,mlp,amr,gsm,ape,wv,tta,tak,shn,mpc,mpc8," +
	"dsf,iff,voc,sox,ircam,oma,xwma,qoa,amrnb,amrwb,nistsphere,mmf,qcp,dss,vqf,libopenmpt,libmodplug,libgme"

// Input returns the arguments that read a person's file, and nothing that it names.
func Input(path string) []string {
	return []string{"-protocol_whitelist", "file", "-format_whitelist", selfContained, "-i", File(path)}
}
